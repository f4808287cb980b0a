// Vectors of whole pixels whose last channel is alpha: one pixel on a GPU, and 16 samples on a CPU.
// Build options: CHANNELS, which is 2 or 4, and LANES, which is that or 16. A row has at least LANES samples.

// Each pixel's alpha, in all of its lanes.
#if LANES == 2
#define ALPHAS(pixels) (pixels).s11
#elif LANES == 4
#define ALPHAS(pixels) (pixels).s3333
#elif CHANNELS == 2
#define ALPHAS(pixels) (pixels).s1133557799bbddff
#else
#define ALPHAS(pixels) (pixels).s33337777bbbbffff
#endif

// The work-items of a row take its vectors in turns. The last overlaps the one before if the row is ragged, which
// happens only on a CPU, where one work-item has all of it.
#define FOR_VECTORS_OF_ROW(x)                                                         \
    for (int next_ = get_global_id(0) * LANES, step_ = get_global_size(0) * LANES, x; \
         x = min(next_, ROW_SAMPLES - LANES), next_ < ROW_SAMPLES; next_ += step_)
