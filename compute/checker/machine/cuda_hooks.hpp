#pragma once

#include <cstdint>

// What CUDA's prelude asks of the machine. resources/replay/cuda/machine.h mirrors the numbers.
namespace passlens {

class Machine;

/// The bytes in a row, the pitch, the rows in a layer, or the layers.
int surface_info(const Machine& machine, uint64_t handle, int what);

/// Reports a fetch that does not fit the texture's type or sampler.
void check_texture_fetch(Machine& machine, uint64_t handle, int sampler, int as);

}  // namespace passlens
