// Transform: a Fourier transform down the columns only. Each lane transforms a column of its own, so no value ever
// changes lanes; and what is left of the mask is one row of complex weights for each frequency.
// Cost a vector: 2 * MASK_WIDTH multiply-adds and two transforms, times LENGTH / (LENGTH - MASK_HEIGHT + 1).
//
// The mask is real, so two bands of rows go through at once, as the real and the imaginary part. Where whole sums are
// too large to come out of floats exactly (p.splits_bytes), the two parts are the halves of one band's bytes instead.
//
// The spectrum has a row for each frequency and part. It moves through the band CHUNK samples at a time: the last
// CHUNK columns take new input, then that chunk's results, while the halo slides to the front.
//
// The table has the sum of the weights, whether sums are whole, LENGTH / 2 twiddles, and the weights by frequency in
// bit-reversed order. Build options: VECTORS, the complex sums that a lane holds.

#define LENGTH p.transform_length
#define PITCH p.spectrum_pitch
#define CHUNK (VECTORS * STRIDE)
#define HALO ROUND_UP((MASK_WIDTH - 1) * CHANNELS, STRIDE)
#define BAND (LENGTH - MASK_HEIGHT + 1)
#define FOR_VECTORS _Pragma("unroll") for (int v = 0; v < VECTORS; ++v)
// Samples are centred on zero, which halves the rounding.
#ifdef SAMPLE_MAX
#define MIDDLE (p.splits_bytes ? 8.0f : (SAMPLE_MAX + 1) / 2)
#else
#define MIDDLE 0.0f
#endif

typedef struct {
    floats real, imaginary;
} Complex;

INLINE Complex get(global const float* column, int k, Pass p) {
    return (Complex){LOAD(floats, column + 2 * k * PITCH), LOAD(floats, column + (2 * k + 1) * PITCH)};
}

INLINE void put(global float* column, int k, Complex value, Pass p) {
    STORE(floats, column + 2 * k * PITCH, value.real);
    STORE(floats, column + (2 * k + 1) * PITCH, value.imaginary);
}

INLINE Complex turned(Complex z, float real, float imaginary) {
    return (Complex){z.real * real - z.imaginary * imaginary, z.real * imaginary + z.imaginary * real};
}

INLINE void butterfly(Complex* a, Complex* b, global const float* twiddle, bool back) {
    const Complex one = *a, other = back ? turned(*b, twiddle[0], -twiddle[1]) : *b;
    const Complex difference = {one.real - other.real, one.imaginary - other.imaginary};
    *a = (Complex){one.real + other.real, one.imaginary + other.imaginary};
    *b = back ? difference : turned(difference, twiddle[0], twiddle[1]);
}

// Two levels at once, on blocks of 4 * quarter.
INLINE void two_levels(global float* column, int quarter, global const float* twiddles, bool back, Pass p) {
    const int step = LENGTH / (2 * quarter);
    for (int j = 0; j < quarter; ++j)
        for (int k = j; k < LENGTH; k += 4 * quarter) {
            Complex z[4];
            FOR_ROWS(4) z[r] = get(column, k + r * quarter, p);
            FOR_ROWS(2) if (back) butterfly(z + 2 * r, z + 2 * r + 1, twiddles + 2 * j * step, back);
            FOR_ROWS(2) butterfly(z + r, z + r + 2, twiddles + (j + r * quarter) * step, back);
            FOR_ROWS(2) if (!back) butterfly(z + 2 * r, z + 2 * r + 1, twiddles + 2 * j * step, back);
            FOR_ROWS(4) put(column, k + r * quarter, z[r], p);
        }
}

// What is left over when the number of levels is odd.
INLINE void last_level(global float* column, Pass p) {
    for (int k = 0; k < LENGTH && (LENGTH & 0x55555555) == 0; k += 2) {
        const Complex a = get(column, k, p), b = get(column, k + 1, p);
        put(column, k, (Complex){a.real + b.real, a.imaginary + b.imaginary}, p);
        put(column, k + 1, (Complex){a.real - b.real, a.imaginary - b.imaginary}, p);
    }
}

INLINE void put_samples(global float* column, int k, int part, samples values, Pass p) {
    const ints whole = CONVERT(int, values);
    if (p.splits_bytes)
        put(column, k, (Complex){CONVERT(float, whole >> 4) - MIDDLE, CONVERT(float, whole & 15) - MIDDLE}, p);
    else
        STORE(floats, column + (2 * k + part) * PITCH, CONVERT(float, values) - MIDDLE);
}

// Fills the spectrum's columns from `first` on. Its column 0 is the image's `left`, and its rows start at `top`.
INLINE void read_columns(global float* spectrum, int first, global const SAMPLE* in, int left, int top, Pass p) {
#define IS_INSIDE(x) (left + (x) >= 0 && left + (x) + LANES <= ROW_SAMPLES)
    for (int part = 0; part < (p.splits_bytes ? 1 : 2); ++part) {
        for (int k = 0; k < LENGTH; ++k) {
            const int row = source_row(top + part * BAND + k, p);
            global const SAMPLE* from = in + max(row, 0) * ROW_SAMPLES + left;
            FOR_LANES(x, first, HALO + CHUNK)
            if (IS_INSIDE(x)) put_samples(spectrum + x, k, part, row < 0 ? (samples)(0) : LOAD(samples, from + x), p);
        }
        FOR_LANES(x, first, HALO + CHUNK) {
            if (IS_INSIDE(x)) continue;
            int sources[LANES];
            for (int lane = 0; lane < LANES; ++lane) sources[lane] = source_sample(left + x + lane, p);
            for (int k = 0; k < LENGTH; ++k) {
                const int row = source_row(top + part * BAND + k, p);
                samples gathered;
                for (int lane = 0; lane < LANES; ++lane)
                    ((SAMPLE*)&gathered)[lane] =
                        row < 0 || sources[lane] < 0 ? 0 : in[row * ROW_SAMPLES + sources[lane]];
                put_samples(spectrum + x, k, part, gathered, p);
            }
        }
    }
}

INLINE void apply_mask(global float* spectrum, global const float* weights, Pass p) {
    for (int k = 0; k < LENGTH; ++k, weights += 2 * MASK_WIDTH) {
        global float* mine = spectrum + (GROUP > 1 ? get_local_id(0) : 0);
        Complex sums[VECTORS] = {{(floats)(0.0f), (floats)(0.0f)}};
        for (int i = 0; i < MASK_WIDTH; ++i) FOR_VECTORS {
                const Complex z = get(mine + i * CHANNELS + v * STRIDE, k, p);
                sums[v].real += z.real * weights[2 * i];
                sums[v].imaginary += z.real * weights[2 * i + 1];
                sums[v].real -= z.imaginary * weights[2 * i + 1];
                sums[v].imaginary += z.imaginary * weights[2 * i];
            }
        SYNC();
        for (int x = 0; x < HALO; x += STRIDE) put(mine + x, k, get(mine + x + CHUNK, k, p), p);
        FOR_VECTORS put(mine + HALO + v * STRIDE, k, sums[v], p);
    }
}

// A transform's noise would tip ties, so whole sums are made whole again before the division.
INLINE floats sum_at(global const float* cell, global const float* table, Pass p) {
    const floats centred = LOAD(floats, cell);
    return (table[1] != 0.0f ? centred + ROUNDER - ROUNDER : centred) + MIDDLE * table[0];
}

INLINE void write_columns(global const float* results, View in, View out, Rect rect, global const float* table,
                          Pass p) {
    for (int part = 0; part < (p.splits_bytes ? 1 : 2); ++part) {
        const Rect band = {rect.left, rect.top + part * BAND, rect.right,
                           min(rect.top + (part + 1) * BAND, rect.bottom)};
        for (int row = band.top; row < band.bottom; row += ROWS) FOR_LANES(x, rect.left, rect.right) {
                const int y = max(min(row, band.bottom - ROWS), band.top);
                global const float* cells = results + x - rect.left + (2 * (y - band.top) + part) * PITCH;
                floats sums[ROWS];
                FOR_ROWS(ROWS) sums[r] = sum_at(cells + 2 * r * PITCH, table, p);
                if (p.splits_bytes)
                    FOR_ROWS(ROWS) sums[r] = 16.0f * sums[r] + sum_at(cells + (2 * r + 1) * PITCH, table, p);
                FOR_ROWS(ROWS) sums[r] += p.start;
                store_rows(in, out, x, y, band, sums, p);
            }
    }
}

LANE_KERNEL transform(global const SAMPLE* in, global SAMPLE* out, global const float* table, Pass p,
                      global float* scratch) {
    global float* spectrum = scratch + get_group_id(0) * (size_t)p.strip_floats;
    global const float* twiddles = table + 2;
    const int rows = p.splits_bytes ? BAND : 2 * BAND, across = (ROW_SAMPLES + CHUNK - 1) / CHUNK;
    const long chunks = (long)across * ((max(p.end_row - p.first_row, 0) + rows - 1) / rows);
    const int first = chunks * get_group_id(0) / get_num_groups(0),
              end = chunks * (get_group_id(0) + 1) / get_num_groups(0);

    for (int chunk = first; chunk < end; ++chunk) {
        const int left = chunk % across * CHUNK, top = p.first_row + chunk / across * rows;
        const Rect rect = {left, top, min(left + CHUNK, ROW_SAMPLES), min(top + rows, p.end_row)};
        const int first_new = chunk == first || left == 0 ? 0 : HALO;
        read_columns(spectrum, first_new, in, left - p.anchor_x * CHANNELS, top - p.anchor_y, p);
        FOR_LANES(x, first_new, HALO + CHUNK) {
            for (int quarter = LENGTH / 4; quarter > 0; quarter /= 4)
                two_levels(spectrum + x, quarter, twiddles, false, p);
            last_level(spectrum + x, p);
        }
        SYNC();
        apply_mask(spectrum, twiddles + LENGTH, p);
        FOR_LANES(x, 0, rect.right - left) {
            last_level(spectrum + HALO + x, p);
            for (int quarter = LENGTH & 0x55555555 ? 1 : 2; quarter < LENGTH; quarter *= 4)
                two_levels(spectrum + HALO + x, quarter, twiddles, true, p);
        }
        write_columns(spectrum + HALO, FRAME(in), FRAME(out), rect, table, p);
        keep_ring(FRAME(in), FRAME(out), rect, p);
    }
}
