// The last step of weighting colours by alpha (compute/convolution/filter/alpha.hpp): from the plain passes' results to
// samples. Cost a vector: a load from each result, and one division.

// Mirrors WeighingArguments in compute/convolution/device/weighted_runner.hpp.
typedef struct {
    int results;
    float cover, least_cover, sums[2], gain;
} Weighing;

// As QUOTIENT, for a divisor that differs from pixel to pixel.
INLINE floats ratio(floats sum, floats divisor, floats reciprocal) {
    const floats rough = sum * reciprocal;
    const floats exact = fma(fma(-rough, divisor, sum), reciprocal, rough);
#ifdef SAMPLE_MAX
    return exact;
#else
    return MAGNITUDE(rough) < INFINITY ? exact : rough;
#endif
}

// sum(w a (c - mean)) * sum(u) + mean * sum(w) * sum(u a), arranged to round nothing where the window is opaque.
INLINE floats times_cover(floats result, floats mean, floats cover, float sum, Weighing w) {
    return result * w.cover + mean * (sum * cover - ALPHAS(result) * w.cover);
}

// hypot works lane by lane on PoCL. A power of two keeps the squares in range, and rounds nothing.
INLINE floats length_of(floats a, floats b) {
    const floats size = MAGNITUDE(a) + MAGNITUDE(b);
    const floats scale = size > 0x1p50f ? (floats)(0x1p-70f) : size < 0x1p-50f ? (floats)(0x1p90f) : (floats)(1.0f);
    return sqrt((a * scale) * (a * scale) + (b * scale) * (b * scale)) / scale;
}

// Row `y` of the frame, from the same row of each result.
INLINE void unweigh_row(global const SAMPLE* in, global SAMPLE* out, int y, int results, global const float* sizes,
                        global const float* first, global const float* second, Weighing w, Pass p) {
    const ints lanes = numbered_lanes(), is_alpha = IS_KEPT_ALPHA(lanes);
    const bool keeps_ring = p.border == KEEP;
    const int left = !keeps_ring ? 0 : ROW_IN_RING(y) ? ROW_SAMPLES : RING_LEFT;
    const int right = keeps_ring ? RING_RIGHT : ROW_SAMPLES;
    FOR_VECTORS_OF_ROW(x) {
        const floats own = FETCH(in + x), seen = LOAD(floats, sizes + x), cover = ALPHAS(seen);
        const floats reciprocal = 1.0f / cover;
        const ints is_seen = cover > w.least_cover;
        const floats mean = is_seen ? ratio(seen, cover, reciprocal) : own * (1 / COLOUR_SCALE);
#define MASK_SUM(mask, covered) (is_seen ? ratio(covered, cover, reciprocal) : mean * w.sums[mask])
#define SUM_FROM(mask, from) MASK_SUM(mask, times_cover(LOAD(floats, from + x), mean, cover, w.sums[mask], w))
        floats sum = results == 1 ? MASK_SUM(0, seen * w.sums[0]) : SUM_FROM(0, first);
        if (results == 3) sum = length_of(sum, SUM_FROM(1, second));
        sum = sum * COLOUR_SCALE * w.gain + p.start;
#ifdef SAMPLE_MAX
        const floats rounded = QUOTIENT(floats, fma, sum) + p.rounder, kept = own + ROUNDER;
        floats result = SATURATED(floats, rounded);
#else
        const floats kept = own;
        floats result = sum;
#endif
        // One comparison a choice: without AVX-512, joining the masks of wide vectors costs more than choosing again.
        result = ALPHAS(own) > 0.0f ? result : kept;
        if (x < left || x + LANES > right) result = x + lanes < left || x + lanes >= right ? kept : result;
        result = is_alpha ? kept : result;
#ifdef SAMPLE_MAX
        STORE(samples, out + x, CONVERT(SAMPLE, AS_INTS(result)));
#else
        STORE(samples, out + x, result);
#endif
    }
}

kernel void unweigh(global const SAMPLE* in, global SAMPLE* out, Pass p, Weighing w, global const float* sizes,
                    global const float* first, global const float* second) {
    const int y = p.first_row + get_global_id(1);
    if (y >= p.end_row) return;
    const int at = y * ROW_SAMPLES, in_band = (y - p.first_row + p.anchor_y) * ROW_SAMPLES;
    // A loop for each number of results, and not a program, so that an edit of the mask compiles nothing.
    _Pragma("unroll") for (int results = 1; results <= 3; ++results) {
        if (w.results == results)
            unweigh_row(in + at, out + at, y, results, sizes + in_band, first + in_band, second + in_band, w, p);
    }
}
