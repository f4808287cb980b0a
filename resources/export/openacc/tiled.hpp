// Tiled: a gang copies TILE x TILE pixels of one channel, with a halo, into an array of its own. Each sample is fetched
// and its border rule worked out once a gang, in place of once for every window that holds it.
#pragma once

#include "stages.hpp"

// Returns the pixels clipped.
template <typename Sample>
static long run_tiled(const Sample* in, Sample* out, size_t step, const Stage& stage, Shape shape) {
    const Pass pass = stage.pass;
    const float* weights = stage.weights;
    const int taps = stage.weight_count(), tile_width = TILE + pass.width - 1, tile_height = TILE + pass.height - 1;
    const size_t size = step * shape.height;
    long clipped = 0;
#pragma acc parallel loop gang collapse(2) present(in[0 : size], out[0 : size], weights[0 : taps]) copy(clipped)
    for (int top = 0; top < shape.height; top += TILE)
        for (int left = 0; left < shape.width; left += TILE) {
            // Declared in the gang loop, these are shared by the gang's vector lanes, and by no other gang.
            float tile[MAX_TILE_SIZE];
            bool clips[TILE][TILE] = {};
            const int rows = top + TILE <= shape.height ? TILE : shape.height - top;
            const int columns = left + TILE <= shape.width ? TILE : shape.width - left;
            for (int channel = 0; channel < shape.channels; ++channel) {
                // The lanes wait for each other at the end of a vector loop, so the tile is whole before it is read.
#pragma acc loop vector collapse(2)
                for (int j = 0; j < tile_height; ++j)
                    for (int i = 0; i < tile_width; ++i) {
                        const int column = stand_in(left + i - pass.anchor_x, shape.width, pass.border);
                        const int row = stand_in(top + j - pass.anchor_y, shape.height, pass.border);
                        tile[j * tile_width + i] =
                            column < 0 || row < 0 ? 0 : in[row * step + column * shape.channels + channel];
                    }
#pragma acc loop vector collapse(2)
                for (int y = 0; y < rows; ++y)
                    for (int x = 0; x < columns; ++x) {
                        float sums[2] = {0, 0};
                        for (int mask = 0; mask < pass.masks; ++mask)
                            for (int j = 0; j < pass.height; ++j)
                                for (int i = 0; i < pass.width; ++i)
                                    sums[mask] += weights[(mask * pass.height + j) * pass.width + i] *
                                                  tile[(y + j) * tile_width + x + i];
                        const size_t at = (top + y) * step + (left + x) * shape.channels + channel;
                        const float value =
                            plain_result(sums[0], sums[1], in[at], left + x, top + y, channel, pass, shape);
                        out[at] = Sample(saturated(value, shape));
                        if (shape.white > 0 && value != saturated(value, shape) && !clips[y][x]) {
                            clips[y][x] = true;
#pragma acc atomic update
                            ++clipped;
                        }
                    }
            }
        }
    return clipped;
}
