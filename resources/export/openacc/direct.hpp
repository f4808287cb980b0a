// Direct: one iteration computes one pixel, and reads its whole window from the device's memory. It suits any pass.
#pragma once

#include "stages.hpp"

// `step` counts samples from one row to the next, which may be more than a row holds. Returns the pixels clipped.
template <typename Sample>
static long run_direct(const Sample* in, Sample* out, size_t step, const Stage* list, int count, int index,
                       Shape shape) {
    const size_t size = step * shape.height;
    long clipped = 0;
#pragma acc parallel loop collapse(2) present(in[0 : size], out[0 : size], list[0 : count]) copy(clipped)
    for (int y = 0; y < shape.height; ++y)
        for (int x = 0; x < shape.width; ++x) {
            const Pass pass = list[index].pass;
            const float* weights = list[index].weights;
            bool clips = false;
            for (int channel = 0; channel < shape.channels; ++channel) {
                Sums sums = {};
                for (int j = 0; j < pass.height; ++j)
                    for (int i = 0; i < pass.width; ++i) {
                        const int column = stand_in(x + i - pass.anchor_x, shape.width, pass.border);
                        const int row = stand_in(y + j - pass.anchor_y, shape.height, pass.border);
                        const size_t pixel = row * step + column * shape.channels;
                        const float value = column < 0 || row < 0 ? 0 : in[pixel + channel];
                        const float alpha = column < 0 || row < 0 ? 0 : in[pixel + shape.channels - 1];
                        for (int mask = 0; mask < pass.masks; ++mask)
                            add_tap(&sums, mask, weights[(mask * pass.height + j) * pass.width + i], value, alpha, pass,
                                    shape);
                    }
                const size_t pixel = y * step + x * shape.channels, at = pixel + channel;
                const float value = is_kept(x, y, channel, in[pixel + shape.channels - 1], pass, shape)
                                        ? in[at]
                                        : finish(&sums, in[at], pass, shape);
                out[at] = Sample(saturated(value, shape));
                clips = clips || (shape.white > 0 && value != saturated(value, shape));
            }
            if (clips) {
                // Every pixel adds to the one total, so a plain ++ would lose counts.
#pragma acc atomic update
                ++clipped;
            }
        }
    return clipped;
}
