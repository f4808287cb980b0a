// Strips: the mask as a list of runs down its columns. Long gaps of zeros are left out, and a run that has a mirror
// image is applied once, to the sum of both columns.
// Cost a vector: a multiply-add for each listed weight, and (length + ROWS - 1) / ROWS fetches a run.
//
// With PACKED, on processors that have AVX-512 VNNI, a weight may be four bytes for four neighbouring columns of an
// 8-bit image, which one instruction multiplies and adds. The sums are whole, so the result is the same.
//
// The table has, for each mask, the number of runs, and then for each run: its x in samples, its mirror's x or -1, its
// y, its length, and its weights.

#define FOR_RUNS(run) for (int left = *run++; left > 0; --left, run += 4 + run[3])

INLINE void add_run(floats sums[ROWS], global const SAMPLE* corner, int pitch, global const int* run) {
    global const SAMPLE* next = corner + run[2] * pitch + run[0];
    const int to_mirror = run[1] - run[0];
    if (run[1] < 0)
        SLIDE_ANY(floats, run[3], FETCH(NEXT_ROW(next, pitch)), as_float(run[4 + j]), sums[r] += weight * window[r])
    else
        SLIDE_ANY(floats, run[3], (next += pitch, FETCH(next - pitch) + FETCH(next - pitch + to_mirror)),
                  as_float(run[4 + j]), sums[r] += weight * window[r])
}

#ifdef PACKED
// The driver may not know the processor well enough to offer these two as built-ins.
INLINE ints four_columns(global const uchar* from, ints order) {
    typedef int8 __attribute__((aligned(1))) unaligned_bytes;
    ints columns;
    __asm__("vpermb %g2, %1, %0" : "=v"(columns) : "v"(order), "v"(*(global const unaligned_bytes*)from));
    return columns;
}

INLINE ints add_products(ints sum, ints columns, ints weights) {
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(columns), "v"(weights));
    return sum;
}

INLINE void filter_packed(View in, View out, Rect rect, global const int* table, Pass p) {
    const ints order = LANE_NUMBERS * 0x01010101 + CHANNELS * 0x03020100;
    FOR_STRIPS(y, rect) FOR_LANES(lane, rect.left, rect.right) {
        const int x = OVERLAPPED(lane, rect);
        prefetch_strip(in, out, x, y, p);
        global const int* run = table;
        ints whole[ROWS] = {(ints)(0)};
        FOR_RUNS(run) {
            global const uchar* next = AT(in, x - REACH_LEFT + run[0], y - p.anchor_y + run[2]);
            SLIDE_ANY(ints, run[3], four_columns(NEXT_ROW(next, in.pitch), order), run[4 + j],
                      whole[r] = add_products(whole[r], window[r], weight))
        }
        floats sums[ROWS];
        FOR_ROWS(ROWS) sums[r] = CONVERT(float, whole[r]);
        store_rows(in, out, x, y, rect, sums, p);
    }
}
#endif

INLINE void filter_rect(View in, View out, Rect rect, global const int* table, global float* strip, Pass p) {
#ifdef PACKED
    if (p.variant) return filter_packed(in, out, rect, table, p);
#endif
    FOR_STRIPS(y, rect) FOR_LANES(lane, rect.left, rect.right) {
        const int x = OVERLAPPED(lane, rect);
        prefetch_strip(in, out, x, y, p);
        global const int* run = table;
        floats totals[ROWS] = {(floats)(0.0f)};
        FOR_MASKS {
            floats sums[ROWS];
            FOR_ROWS(ROWS) sums[r] = FIRST_TERM;
            FOR_RUNS(run) add_run(sums, AT(in, x - REACH_LEFT, y - p.anchor_y), in.pitch, run);
            FOR_ROWS(ROWS) GATHER(totals[r], sums[r]);
        }
        store_rows(in, out, x, y, rect, totals, p);
    }
}
