// Strips: the mask as a list of runs down its columns. Long gaps of zeros are left out, and a run that has a mirror
// image is applied once, to the sum of both columns.
// Cost a vector: a multiply-add for each listed weight, and (length + ROWS - 1) / ROWS fetches a run.
//
// With PACKED, on processors that have AVX-512 VNNI, a weight may be four bytes for four neighbouring columns of an
// 8-bit image, which one instruction multiplies and adds. The sums are whole, so the result is the same.
//
// It also mends floats after a strategy whose rounding follows the picture's peak, by summing the dark ones again.
//
// The table has a list of runs for each mask.

INLINE void add_folded_run(floats sums[ROWS], global const SAMPLE* corner, long pitch, global const int* run) {
    const int to_mirror = run[1] - run[0];
    ADD_RUN(floats, FETCH(next) + FETCH(next + to_mirror), MULTIPLY_ADD)
}

#ifdef PACKED
typedef struct {
    int16 low, high;
} Wholes;

// The driver may not know the processor well enough to offer these two instructions as built-ins.
INLINE Wholes four_columns(global const uchar* from, Wholes order) {
    typedef int16 __attribute__((aligned(1))) unaligned_bytes;
    const int16 bytes = *(global const unaligned_bytes*)from;
    Wholes columns;
    __asm__("vpermb %2, %1, %0" : "=v"(columns.low) : "v"(order.low), "v"(bytes));
    __asm__("vpermb %2, %1, %0" : "=v"(columns.high) : "v"(order.high), "v"(bytes));
    return columns;
}
#define ADD_HALF(sum, columns, weights) __asm__("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(columns), "v"((int16)(weights)))
#define ADD_PRODUCTS(sum, columns, weights)        \
    {                                              \
        ADD_HALF(sum.low, columns.low, weights);   \
        ADD_HALF(sum.high, columns.high, weights); \
    }

INLINE void add_packed_run(Wholes sums[ROWS], global const uchar* corner, long pitch, global const int* run,
                           Wholes order){ADD_RUN(Wholes, four_columns(next, order), ADD_PRODUCTS)}

INLINE void filter_packed(View in, View out, Rect rect, global const int* table, Pass p) {
    const ints order = numbered_lanes() * 0x01010101 + CHANNELS * 0x03020100;
    FOR_STRIPS(y, rect) FOR_LANES(lane, rect.left, rect.right) {
        const int x = OVERLAPPED(lane, rect);
        global const int* run = table;
        Wholes wholes[ROWS] = {{(int16)(0), (int16)(0)}};
        FOR_RUNS(run)
        add_packed_run(wholes, AT(in, x - REACH_LEFT, y - p.anchor_y), in.pitch, run, (Wholes){order.lo, order.hi});
        floats sums[ROWS];
        FOR_ROWS(ROWS) sums[r] = CONVERT(float, (ints)(wholes[r].low, wholes[r].high));
        store_rows(in, out, x, y, rect, sums, p);
    }
}
#endif

INLINE bool is_trusted(View out, int x, int y, Rect rect, Pass p) {
#ifdef SAMPLE_MAX
    return false;
#else
    if (p.least_trusted == 0 || x + LANES > rect.right || y + ROWS > rect.bottom) return false;
    ints is_large = -1;
    FOR_ROWS(ROWS) is_large &= MAGNITUDE(FETCH(AT(out, x, y + r))) >= p.least_trusted;
    return in_all_lanes(is_large);
#endif
}

INLINE void filter_rect(View in, View out, Rect rect, global const int* table, global float* strip, Pass p) {
#ifdef PACKED
    if (p.is_packed) return filter_packed(in, out, rect, table, p);
#endif
    FOR_STRIPS(y, rect) FOR_LANES(lane, rect.left, rect.right) {
        const int x = OVERLAPPED(lane, rect);
        if (is_trusted(out, x, y, rect, p)) continue;
        global const int* run = table;
        floats totals[ROWS] = {(floats)(0.0f)};
        FOR_MASKS {
            floats sums[ROWS];
            FOR_ROWS(ROWS) sums[r] = FIRST_TERM;
            global const SAMPLE* corner = AT(in, x - REACH_LEFT, y - p.anchor_y);
            FOR_RUNS(run)
            run[1] < 0 ? add_run(sums, corner, in.pitch, run) : add_folded_run(sums, corner, in.pitch, run);
            FOR_ROWS(ROWS) GATHER(totals[r], sums[r]);
        }
        store_rows(in, out, x, y, rect, totals, p);
    }
}
