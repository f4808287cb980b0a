#pragma once

#include "recording/rule.hpp"

namespace passlens {

/// Of CUDA's launches, textures and arithmetic.
enum class CudaRule : uint8_t {
    // The prelude reports these, and resources/replay/cuda/machine.h mirrors them.
    failed_assert,
    trap,
    shuffle_width,
    empty_mask,
    private_atomic,
    tile_size,
    uneven_tiles,
    outside_surface,
    surface_offset,

    // These are C's, and hold in OpenCL too.
    division_by_zero,
    wide_shift,
    false_assumption,
    unreachable,

    filtered_integers,
    wrap_without_normalising,
    texel_type,

    over_launch_bounds,
    block_threads,
    block_side,
    grid_side,
    static_shared,
    all_shared,
    shared_needs_consent,
    constant_memory,
    parameter_bytes,
    not_cooperative,
    not_resident
};

}  // namespace passlens
