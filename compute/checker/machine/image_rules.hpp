#pragma once

#include "recording/allocation.hpp"
#include "recording/rule.hpp"

// What OpenCL C leaves undefined about images and samplers. `as` is an abi::TexelAs with the bits below.
namespace passlens {

class Machine;

// These mirror resources/replay/hooks.h.
constexpr int texel_as_bits = 3, signed_texel = 4, at_integers = 8, no_sampler = 16;

void tell_image_breach(Machine& machine, uint64_t handle, OpenClRule rule, std::string_view text = {});
void check_image_read(Machine& machine, uint64_t handle, Sampler sampler, const std::array<double, 3>& at, int as);
/// For a read-write image.
void check_texel_order(Machine& machine, uint64_t handle, std::array<int, 3> at, bool is_write);
void check_image_write(Machine& machine, uint64_t handle, int as);

}  // namespace passlens
