#include "machine/image_rules.hpp"

#include <cmath>

#include "machine/machine.hpp"
#include "recording/opencl_rules.hpp"

namespace passlens {
namespace {

void check_texel_type(Machine& machine, uint64_t handle, int as, OpenClRule rule) {
    const Allocation* image = machine.region(abi::region_of(handle)).allocation;
    if (!image) return;
    const Scalar type = image->layout.type;
    const int wanted =
        image->normalized || is_float(type) ? abi::as_float : abi::as_integer | (is_signed(type) ? signed_texel : 0);
    if ((as & (texel_as_bits | signed_texel)) == wanted) return;
    tell_image_breach(machine, handle, rule,
                      fmt::format("{}{}, which needs {}_image{}",
                                  image->normalized ? "normalised "
                                  : is_float(type)  ? ""
                                                    : "unnormalised ",
                                  name_of(type), rule == OpenClRule::wrong_read_type ? "read" : "write",
                                  wanted == abi::as_float ? "f"
                                  : is_signed(type)       ? "i"
                                                          : "ui"));
}

}  // namespace

void tell_image_breach(Machine& machine, uint64_t handle, OpenClRule rule, std::string_view text) {
    machine.tell_breach(
        {.rule = rule, .site = machine.registers().site, .region_id = abi::region_of(handle), .text = text});
}

void check_image_read(Machine& machine, uint64_t handle, Sampler sampler, const std::array<double, 3>& at, int as) {
    check_texel_type(machine, handle, as, OpenClRule::wrong_read_type);
    const bool repeats = sampler.address() == Sampler::repeat || sampler.address() == Sampler::mirrored_repeat;
    if (repeats && !sampler.is_normalized())
        tell_image_breach(machine, handle, OpenClRule::repeat_unnormalised);
    else if (sampler.is_linear() && (as & texel_as_bits) == abi::as_integer)
        tell_image_breach(machine, handle, OpenClRule::filtered_integers);
    else if ((as & at_integers) != 0 && (sampler.is_normalized() || sampler.is_linear()))
        tell_image_breach(machine, handle, OpenClRule::whole_coordinates,
                          sampler.is_linear() ? "CLK_FILTER_LINEAR" : "CLK_NORMALIZED_COORDS_TRUE");
    if (!std::isfinite(at[0] + at[1] + at[2])) tell_image_breach(machine, handle, OpenClRule::coordinate_not_finite);
}

void check_texel_order(Machine& machine, uint64_t handle, std::array<int, 3> at, bool is_write) {
    if (is_write)
        machine.image_writes().add({handle, at}, machine.item_index());
    else if (machine.image_writes().is_unfenced({handle, at}))
        machine.tell_breach({.rule = OpenClRule::unfenced_image_read,
                             .site = machine.registers().site,
                             .numbers = {at[0], at[1]},
                             .region_id = abi::region_of(handle)});
}

void check_image_write(Machine& machine, uint64_t handle, int as) {
    check_texel_type(machine, handle, as, OpenClRule::wrong_write_type);
}

}  // namespace passlens
