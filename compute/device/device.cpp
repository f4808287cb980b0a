#include "device/device.hpp"

namespace passlens {
namespace {

cl::NDRange range_of(const std::vector<size_t>& sides) {
    if (sides.empty()) return cl::NullRange;
    if (sides.size() == 1) return {sides[0]};
    return sides.size() == 2 ? cl::NDRange(sides[0], sides[1]) : cl::NDRange(sides[0], sides[1], sides[2]);
}

cl::Context open_context(const cl::Device& device, const std::vector<cl_context_properties>& properties) {
    return on_device([&] { return cl::Context(device, properties.empty() ? nullptr : properties.data()); });
}

}  // namespace

Device::Device(DeviceInfo info, const DeviceOptions& options)
    : info_(std::move(info)),
      device_(info_.id, true),
      context_(open_context(device_, options.context_properties)),
      programs_(context_, info_, options.cache),
      timings_(fmt::format("{}|{}|{}", info_.name, info_.driver, info_.limits.compute_units), options.cache),
      specialise_(options.specialise) {}

cl::Buffer Device::new_buffer(std::string_view what, size_t bytes) const {
    check_buffer(what, bytes, info_.limits);
    return {context_, CL_MEM_READ_WRITE, bytes};
}

DeviceLimits Device::limits_for(const cl::Kernel& kernel) const {
    DeviceLimits limits = info_.limits;
    limits.group_items = std::min(limits.group_items, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_));
    return limits;
}

void Device::launch(const cl::CommandQueue& queue, const cl::Kernel& kernel, LaunchNeeds needs, cl::Event* done) const {
    needs.local_bytes = std::max<size_t>(needs.local_bytes, kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_));
    check_launch(fmt::format("The kernel \"{}\"", kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()), needs,
                 limits_for(kernel));
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, range_of(needs.global), range_of(needs.local), nullptr, done);
}

}  // namespace passlens
