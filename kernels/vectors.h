// Vectors of LANES samples (4, 8 or 16), for CPU devices.

typedef JOIN(float, LANES) floats;
typedef JOIN(int, LANES) ints;
typedef JOIN(SAMPLE, LANES) samples;

// PoCL's vload, vstore and convert work lane by lane. Clang's own forms are one instruction each.
#if defined(__clang__) && defined(__x86_64__) || defined(__clang__) && defined(__aarch64__)
typedef floats __attribute__((aligned(4))) unaligned_floats;
typedef samples __attribute__((aligned(1))) unaligned_samples;
#define UNROLL_8 _Pragma("unroll 8")
#define LOAD(kind, from) (*(global const unaligned_##kind*)(from))
#define STORE(kind, to, value) (*(global unaligned_##kind*)(to) = (value))
#define CONVERT(element, value) __builtin_convertvector(value, JOIN(element, LANES))
#else
#define UNROLL_8
#define LOAD(kind, from) JOIN(vload, LANES)(0, from)
#define STORE(kind, to, value) JOIN(vstore, LANES)(value, 0, to)
#define CONVERT(element, value) JOIN(convert_, JOIN(element, LANES))(value)
#endif

#if LANES == 16
#define LANE_NUMBERS (ints)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#elif LANES == 8
#define LANE_NUMBERS (ints)(0, 1, 2, 3, 4, 5, 6, 7)
#else
#define LANE_NUMBERS (ints)(0, 1, 2, 3)
#endif

DEFINE_SETTLE(settle_lanes, floats)

// Stores the sums for the samples from (x, y) on, less any past the row's end.
INLINE void store_lanes(global const SAMPLE* in, global SAMPLE* out, int x, int y, floats sums, Pass p) {
    const int at = y * ROW_SAMPLES + x;
    if (x + LANES > ROW_SAMPLES) {
        float lanes[LANES];
        JOIN(vstore, LANES)(sums, 0, lanes);
        for (int lane = 0; lane < ROW_SAMPLES - x; ++lane) store(in, out, x + lane, y, lanes[lane], p);
        return;
    }
    const bool any_kept = p.keeps_alpha || p.border == KEEP;
#ifdef SAMPLE_MAX
    ints result = JOIN(as_int, LANES)(settle_lanes(sums, p));
    if (any_kept) result = IS_KEPT(x + LANE_NUMBERS, y) ? CONVERT(int, LOAD(samples, in + at)) : result;
#else
    floats result = sums;
    if (any_kept) result = IS_KEPT(x + LANE_NUMBERS, y) ? LOAD(samples, in + at) : result;
#endif
    STORE(samples, out + at, CONVERT(SAMPLE, result));
}
