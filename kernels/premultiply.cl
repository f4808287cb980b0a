// The first step of weighting colours by alpha (compute/convolution/filter/alpha.hpp): rows of the frame from `top` on,
// as floats of colour times alpha, and alpha. Colours are scaled by a power of two to be at most 1.
// Cost a vector: a load and a store.

kernel void premultiply(global const SAMPLE* in, global float* band, Pass p, int top) {
    const int y = get_global_id(1), row = source_row(top + y, p);
    global const SAMPLE* from = in + max(row, 0) * ROW_SAMPLES;
    global float* to = band + y * ROW_SAMPLES;
    const ints is_alpha = IS_KEPT_ALPHA(numbered_lanes());
    FOR_VECTORS_OF_ROW(x) {
        const floats pixels = row < 0 ? (floats)(0.0f) : FETCH(from + x);
        floats alpha = ALPHAS(pixels);
#ifdef SAMPLE_MAX
        alpha = alpha == (float)SAMPLE_MAX ? (floats)(1.0f) : alpha * (1.0f / SAMPLE_MAX);
#endif
        const floats weighted = is_alpha ? alpha : pixels * (1 / COLOUR_SCALE) * alpha;
        STORE(floats, to + x, alpha > 0.0f ? weighted : (floats)(0.0f));
    }
}
