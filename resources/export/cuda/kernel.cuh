// One thread computes one pixel. A texel is one sample, since textures have no format of three channels.
#pragma once

#include "pass.h"

template <typename Sample>
__global__ void convolve(cudaTextureObject_t in, Sample* out, size_t out_pitch, const float* weights, Pass pass, Shape shape) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= shape.width || y >= shape.height) return;
    Sample* out_row = (Sample*)((char*)out + y * out_pitch);  // A pitch counts bytes.
    for (int channel = 0; channel < shape.channels; ++channel) {
        float sums[2] = {0, 0};
        for (int j = 0; j < pass.height; ++j)
            for (int i = 0; i < pass.width; ++i) {
                const int column = stand_in(x + i - pass.anchor_x, shape.width, pass.border);
                const int row = stand_in(y + j - pass.anchor_y, shape.height, pass.border);
                // tex2D takes x and then y: the column first.
                const float value = column < 0 || row < 0 ? 0 : tex2D<Sample>(in, column * shape.channels + channel + 0.5f, row + 0.5f);
                for (int mask = 0; mask < pass.masks; ++mask) sums[mask] += weights[(mask * pass.height + j) * pass.width + i] * value;
            }
        const int at = x * shape.channels + channel;
        out_row[at] = is_kept(x, y, channel, pass, shape) ? tex2D<Sample>(in, at + 0.5f, y + 0.5f)
                                                          : Sample(saturated(finish(sums[0], sums[1], pass, shape), shape));
    }
}
