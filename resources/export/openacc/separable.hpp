// Separable: the mask is a column times a row, so a pass is two regions, along the rows and then down the columns.
// A sample costs width + height products, in place of width * height.
#pragma once

#include "stages.hpp"

// The sums between the two are floats, since rounding them to Sample would change the result. Returns the pixels
// clipped.
template <typename Sample>
static long run_separable(const Sample* in, float* row_sums, Sample* out, size_t step, const Stage& stage,
                          Shape shape) {
    const Pass pass = stage.pass;
    const float* factors = stage.factors;
    const int factor_count = stage.factor_count();
    const size_t size = step * shape.height, sum_count = size_t(shape.width) * shape.height * shape.channels;
    long clipped = 0;
#pragma acc data present(in[0 : size], row_sums[0 : sum_count], out[0 : size]) copyin(factors[0 : factor_count])
    {
#pragma acc parallel loop collapse(3)
        for (int y = 0; y < shape.height; ++y)
            for (int x = 0; x < shape.width; ++x)
                for (int channel = 0; channel < shape.channels; ++channel) {
                    float sum = 0;
                    for (int i = 0; i < pass.width; ++i) {
                        const int column = stand_in(x + i - pass.anchor_x, shape.width, pass.border);
                        if (column >= 0) sum += factors[i] * in[y * step + column * shape.channels + channel];
                    }
                    row_sums[index_of(x, y, channel, shape)] = sum;
                }

                // It reads sums that other gangs made, so it must be a region of its own: gangs wait for each other
                // only there.
#pragma acc parallel loop collapse(2) reduction(+ : clipped)
        for (int y = 0; y < shape.height; ++y)
            for (int x = 0; x < shape.width; ++x) {
                bool clips = false;
                for (int channel = 0; channel < shape.channels; ++channel) {
                    float sum = 0;
                    for (int j = 0; j < pass.height; ++j) {
                        const int row = stand_in(y + j - pass.anchor_y, shape.height, pass.border);
                        if (row >= 0) sum += factors[pass.width + j] * row_sums[index_of(x, row, channel, shape)];
                    }
                    const size_t at = y * step + x * shape.channels + channel;
                    const float value = plain_result(sum, 0, in[at], x, y, channel, pass, shape);
                    out[at] = Sample(saturated(value, shape));
                    clips = clips || (shape.white > 0 && value != saturated(value, shape));
                }
                clipped += clips;
            }
    }
    return clipped;
}
