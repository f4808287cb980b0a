#pragma once

#include "recording/source.hpp"

namespace passlens {

/// What a CUDA kernel asks of a GPU, however it is launched.
struct Demands {
    Place place;                 ///< Of the kernel.
    size_t max_group_items = 0;  ///< From __launch_bounds__, if not 0.
    size_t shared_bytes = 0;     ///< Static.
    size_t constant_bytes = 0;   ///< Of its whole file.
    size_t parameter_bytes = 0;
    bool waits_for_grid = false;
};

}  // namespace passlens
