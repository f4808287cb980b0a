// Separable: the mask is a column times a row, so a pass is two launches, along the rows and then down the columns.
// A sample costs width + height products, in place of width * height. One thread computes one sample.
#pragma once

#include "frames.cuh"

// The sums between the two are floats, since rounding them to Sample would change the result.
template <typename Sample>
__global__ void along_rows(cudaTextureObject_t in, float* row_sums, const float* factors, Pass pass, Shape shape) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, channel = blockIdx.z;
    if (x >= shape.width || y >= shape.height) return;
    float sum = 0;
    for (int i = 0; i < pass.width; ++i) {
        const int column = stand_in(x + i - pass.anchor_x, shape.width, pass.border);
        sum += factors[i] * sample_at<Sample>(in, column, y, channel, shape);
    }
    row_sums[index_of(x, y, channel, shape)] = sum;
}

// It reads sums that other blocks made, so it must be a launch of its own: __syncthreads waits for no other block.
template <typename Sample>
__global__ void down_columns(cudaTextureObject_t in, const float* row_sums, Sample* out, size_t out_pitch,
                             const float* factors, Pass pass, Shape shape) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, channel = blockIdx.z;
    if (x >= shape.width || y >= shape.height) return;
    float sum = 0;
    for (int j = 0; j < pass.height; ++j) {
        const int row = stand_in(y + j - pass.anchor_y, shape.height, pass.border);
        if (row >= 0) sum += factors[pass.width + j] * row_sums[index_of(x, row, channel, shape)];
    }
    const float value = plain_result(sum, 0, sample_at<Sample>(in, x, y, channel, shape), x, y, channel, pass, shape);
    row_of(out, out_pitch, y)[x * shape.channels + channel] = Sample(saturated(value, shape));
}
