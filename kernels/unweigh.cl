// The last step of weighting colours by alpha (compute/convolution/filter/alpha.hpp): from the plain passes' results to samples.
// Cost a pixel: a load from each result, and a division for each colour.

// Mirrors WeighingArguments in compute/convolution/device/weighted_runner.hpp.
typedef struct {
    int results;
    float cover, least_cover, sums[2], gain;
} Weighing;

// As QUOTIENT, for a divisor that differs from pixel to pixel.
INLINE float ratio(float sum, float divisor) {
    const float rough = sum / divisor;
    return isfinite(rough) ? fma(fma(-rough, divisor, sum), 1 / divisor, rough) : rough;
}

// sum(w a (c - mean)) * sum(u) + mean * sum(w) * sum(u a), arranged to round nothing where the window is opaque.
INLINE float times_cover(global const float* result, int c, float mean, float cover, float sum, Weighing w, Pass p) {
    return result[c] * w.cover + mean * (sum * cover - result[CHANNELS - 1] * w.cover);
}

kernel void unweigh(global const SAMPLE* in, global SAMPLE* out, Pass p, Weighing w, global const float* sizes,
                    global const float* first, global const float* second) {
    const int x = get_global_id(0) * CHANNELS, y = p.first_row + get_global_id(1), colours = CHANNELS - 1;
    if (x >= ROW_SAMPLES || y >= p.end_row) return;
    const int at = y * ROW_SAMPLES + x, in_band = (y - p.first_row + p.anchor_y) * ROW_SAMPLES + x;
    const bool stays = !(in[at + colours] > 0) || IS_KEPT(x, y);
    const float cover = sizes[in_band + colours];
    for (int c = 0; c < colours; ++c) {
        const bool is_seen = cover > w.least_cover;
        const float mean = is_seen ? ratio(sizes[in_band + c], cover) : in[at + c] * (1 / COLOUR_SCALE);
        float sums[2] = {mean * w.sums[0], mean * w.sums[1]};
        if (is_seen && w.results == 1) sums[0] = ratio(sizes[in_band + c] * w.sums[0], cover);
        if (is_seen && w.results > 1)
            sums[0] = ratio(times_cover(first + in_band, c, mean, cover, w.sums[0], w, p), cover);
        if (is_seen && w.results > 2)
            sums[1] = ratio(times_cover(second + in_band, c, mean, cover, w.sums[1], w, p), cover);
        const float sum = (w.results > 2 ? hypot(sums[0], sums[1]) : sums[0]) * COLOUR_SCALE;
        out[at + c] = stays ? in[at + c] : sample_of(sum * w.gain + p.start, p);
    }
    out[at + colours] = in[at + colours];
}
