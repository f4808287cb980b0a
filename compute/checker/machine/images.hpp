#pragma once

#include <array>
#include <cstdint>

// Image objects and textures, by section 8.2 of the OpenCL 1.2 specification. `handle` is its buffer's address.
namespace passlens {

class Machine;

int image_info(Machine& machine, uint64_t handle, int what);

/// The bits of four floats or integers, as `as` asks.
std::array<uint32_t, 4> read_image(Machine& machine, uint64_t handle, int sampler, std::array<double, 3> at, int as);

void write_image(Machine& machine, uint64_t handle, std::array<int, 3> at, const std::array<double, 4>& value);

}  // namespace passlens
