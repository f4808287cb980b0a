// Direct: one thread computes one pixel, and reads its whole window through the texture. It suits any pass.
#pragma once

#include "frames.cuh"

template <typename Sample>
__global__ void direct(cudaTextureObject_t in, Sample* out, size_t out_pitch, const float* weights, Pass pass, Shape shape) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= shape.width || y >= shape.height) return;
    Sample* out_row = row_of(out, out_pitch, y);
    const auto sample = [&](int column, int row, int channel) { return sample_at<Sample>(in, column, row, channel, shape); };
    const int last = shape.channels - 1;
    for (int channel = 0; channel < shape.channels; ++channel) {
        Sums sums = {};
        for (int j = 0; j < pass.height; ++j)
            for (int i = 0; i < pass.width; ++i) {
                const int column = stand_in(x + i - pass.anchor_x, shape.width, pass.border);
                const int row = stand_in(y + j - pass.anchor_y, shape.height, pass.border);
                const float value = sample(column, row, channel);
                const float alpha = weighs_colours(pass, shape) ? sample(column, row, last) : 0;
                for (int mask = 0; mask < pass.masks; ++mask)
                    add_tap(&sums, mask, weights[(mask * pass.height + j) * pass.width + i], value, alpha, pass, shape);
            }
        const Sample own = sample(x, y, channel);
        out_row[x * shape.channels + channel] = is_kept(x, y, channel, sample(x, y, last), pass, shape)
                                                    ? own
                                                    : Sample(saturated(finish(&sums, own, pass, shape), shape));
    }
}
