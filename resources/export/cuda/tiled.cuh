// Tiled: a block of TILE x TILE threads copies its part of one channel, with a halo, into shared memory. Each sample
// is fetched and its border rule worked out once a block, in place of once for every window that holds it.
#pragma once

#include "frames.cuh"

template <typename Sample>
__global__ void tiled(cudaTextureObject_t in, Sample* out, size_t out_pitch, const float* weights, Pass pass, Shape shape) {
    extern __shared__ float tile[];  // The launch gives its size.
    const int local_x = threadIdx.x, local_y = threadIdx.y, channel = blockIdx.z;
    const int x = blockIdx.x * TILE + local_x, y = blockIdx.y * TILE + local_y;
    const int left = x - local_x - pass.anchor_x, top = y - local_y - pass.anchor_y;
    const int tile_width = TILE + pass.width - 1, tile_height = TILE + pass.height - 1;

    // The tile is larger than the block, so a thread may load several samples.
    for (int j = local_y; j < tile_height; j += TILE)
        for (int i = local_x; i < tile_width; i += TILE)
            tile[j * tile_width + i] = sample_at<Sample>(in, stand_in(left + i, shape.width, pass.border),
                                                         stand_in(top + j, shape.height, pass.border), channel, shape);
    __syncthreads();

    // Only now may those beyond the image leave: they had samples to load, and all must reach the barrier.
    if (x >= shape.width || y >= shape.height) return;
    float sums[2] = {0, 0};
    for (int mask = 0; mask < pass.masks; ++mask) {
        float sum = 0;
        for (int j = 0; j < pass.height; ++j)
            for (int i = 0; i < pass.width; ++i)
                sum += weights[(mask * pass.height + j) * pass.width + i] * tile[(local_y + j) * tile_width + local_x + i];
        sums[mask] = sum;
    }
    const float own = tile[(local_y + pass.anchor_y) * tile_width + local_x + pass.anchor_x];
    const float value = plain_result(sums[0], sums[1], own, x, y, channel, pass, shape);
    row_of(out, out_pitch, y)[x * shape.channels + channel] = Sample(saturated(value, shape));
}
