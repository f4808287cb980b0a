#include "opencl_layer/launch_limits.hpp"

#include <numeric>

namespace passlens::layer {
namespace {

std::string reason_in_groups(const Launch& launch, const KernelObject& kernel, cl_kernel handle, cl_device_id device) {
    const std::string group = fmt::format("{}", fmt::join(launch.local, "x"));
    const auto required = info<std::array<size_t, 3>>(driver->clGetKernelWorkGroupInfo, handle, device,
                                                      CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    if (required[0] > 0 && launch.replay_group() != required)
        return fmt::format("{} requires groups of {}, not {}.", kernel.name, fmt::join(required, "x"), group);
    const auto most = info<size_t>(driver->clGetKernelWorkGroupInfo, handle, device, CL_KERNEL_WORK_GROUP_SIZE);
    if (const size_t items = std::reduce(launch.local.begin(), launch.local.end(), size_t{1}, std::multiplies());
        items > most || items == 0)
        return fmt::format("a group of {} has {} work-items, and this device allows {} from 1 to {}.", group, items,
                           kernel.name, most);
    const auto sides = list_info<size_t>(driver->clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    for (size_t axis = 0; axis < launch.local.size(); ++axis) {
        if (axis < sides.size() && launch.local[axis] > sides[axis])
            return fmt::format("a group of {} is over this device's limit of {}.", group, fmt::join(sides, "x"));
        if (launch.global[axis] % launch.local[axis] != 0)
            return fmt::format("the range is {}, and the group's {} does not divide its {}. Round the range up.",
                               fmt::join(launch.global, "x"), launch.local[axis], launch.global[axis]);
    }
    return {};
}

}  // namespace

std::string reason_to_refuse(const Launch& launch, const KernelObject& kernel, cl_kernel handle, cl_device_id device) {
    if (launch.global.empty()) return "a range needs 1, 2 or 3 dimensions.";
    if (std::ranges::count(launch.global, 0) > 0) return "the range is empty.";
    for (size_t index = 0; index < kernel.arguments.size(); ++index)
        if (!kernel.arguments[index].is_set)
            return fmt::format("argument {} of {}, counted from 0, was never set.", index, kernel.name);
    const auto needed = info<cl_ulong>(driver->clGetKernelWorkGroupInfo, handle, device, CL_KERNEL_LOCAL_MEM_SIZE);
    if (const auto room = info<cl_ulong>(driver->clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE); needed > room)
        return fmt::format("{} needs {} bytes of local memory, and this device has {}.", kernel.name, needed, room);
    return launch.local.empty() ? "" : reason_in_groups(launch, kernel, handle, device);
}

}  // namespace passlens::layer
