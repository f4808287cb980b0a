// The first step of weighting colours by alpha (compute/convolution/filter/alpha.hpp): rows of the frame, with the rows that their
// windows reach, as floats of colour times alpha, and alpha. Colours are scaled by a power of two to be at most 1.
// Cost a pixel: a load and a store.

kernel void premultiply(global const SAMPLE* in, global float* band, Pass p, int band_rows) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= p.width || y >= band_rows) return;
    const int row = source_row(p.first_row - p.anchor_y + y, p), colours = CHANNELS - 1;
    global const SAMPLE* from = in + max(row, 0) * ROW_SAMPLES + x * CHANNELS;
    global float* to = band + y * ROW_SAMPLES + x * CHANNELS;
    const bool is_seen = row >= 0 && from[colours] > 0;
#ifdef SAMPLE_MAX
    const float alpha = from[colours] == SAMPLE_MAX ? 1.0f : from[colours] * (1.0f / SAMPLE_MAX);
#else
    const float alpha = from[colours];
#endif
    for (int c = 0; c < colours; ++c) to[c] = is_seen ? from[c] * (1 / COLOUR_SCALE) * alpha : 0.0f;
    to[colours] = is_seen ? alpha : 0.0f;
}
