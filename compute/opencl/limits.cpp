#include "opencl/limits.hpp"

#include "base/errors.hpp"

namespace passlens {

void check_launch(std::string_view what, const LaunchNeeds& needs, const DeviceLimits& limits) {
    const std::string group = fmt::format("{}", fmt::join(needs.local, "x"));
    size_t items = 1;
    for (const size_t side : needs.local) items *= side;
    if (items > limits.group_items)
        throw InputError("{} asks for {} work-items in a group of {}, but the limit is {}. Use smaller groups.", what,
                         items, group, limits.group_items);
    for (size_t axis = 0; axis < needs.local.size(); ++axis) {
        if (needs.local[axis] > limits.group_sides.at(axis))
            throw InputError("{} asks for groups of {}, but the limit in dimension {} is {}.", what, group, axis,
                             limits.group_sides.at(axis));
        if (needs.local[axis] == 0 || (needs.global.at(axis) % needs.local[axis] != 0 && !needs.may_be_uneven))
            throw InputError("{} has a range of {}, which is no multiple of its groups of {}. Round the range up.",
                             what, fmt::join(needs.global, "x"), group);
    }
    if (needs.local_bytes > limits.local_bytes)
        throw InputError("{} needs {} bytes of local memory, but the limit is {}.", what, needs.local_bytes,
                         limits.local_bytes);
    if (needs.largest_constant_bytes > limits.constant_bytes)
        throw InputError("{} needs {} bytes of constant memory, but the limit is {}.", what,
                         needs.largest_constant_bytes, limits.constant_bytes);
}

void check_buffer(std::string_view what, size_t bytes, const DeviceLimits& limits) {
    if (bytes > limits.buffer_bytes)
        throw InputError(
            "{} takes {} MB, but the device's largest buffer is {} MB. Use a smaller image or another device.", what,
            bytes >> 20, limits.buffer_bytes >> 20);
}

void check_image(std::string_view what, size_t width, size_t height, const DeviceLimits& limits) {
    if (limits.image_sides[0] == 0) throw InputError("{} needs image objects, which this device lacks.", what);
    if (width > limits.image_sides[0] || height > limits.image_sides[1])
        throw InputError("{} needs an image object of {}x{}, but the device's largest is {}.", what, width, height,
                         fmt::join(limits.image_sides, "x"));
}

}  // namespace passlens
