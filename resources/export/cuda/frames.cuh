// How kernels read a frame, through a texture, and write one, to pitched memory.
#pragma once

#include "pass.h"

// A texel is one sample, since textures have no format of three channels. A column or row of -1 gives zero.
template <typename Sample>
__device__ Sample sample_at(cudaTextureObject_t in, int column, int row, int channel, Shape shape) {
    // tex2D takes x and then y: the column first.
    return column < 0 || row < 0 ? Sample(0) : tex2D<Sample>(in, column * shape.channels + channel + 0.5f, row + 0.5f);
}

// A pitch counts bytes.
template <typename Sample>
__device__ Sample* row_of(Sample* samples, size_t pitch, int y) {
    return (Sample*)((char*)samples + y * pitch);
}
