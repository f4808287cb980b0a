#pragma once

#include "opencl/catalogue.hpp"
#include "opencl/opencl.hpp"

namespace passlens {

/// An OpenCL device with a context. Threads may share it, each with a queue of its own.
class OpenDevice {
public:
    /// The properties are zero-terminated, or empty.
    explicit OpenDevice(DeviceInfo info, const std::vector<cl_context_properties>& properties = {});

    const DeviceInfo& info() const { return info_; }
    const cl::Context& context() const { return context_; }

    /// It stamps its commands, for a LaunchTimer.
    cl::CommandQueue new_queue() const { return {context_, device_, CL_QUEUE_PROFILING_ENABLE}; }
    cl::Buffer new_buffer(std::string_view what, size_t bytes) const;
    /// The device's limits, lowered to what this kernel allows.
    DeviceLimits limits_for(const cl::Kernel& kernel) const;

    /// Every launch goes through here, to be checked. The kernel's arguments must be set.
    void launch(const cl::CommandQueue& queue, const cl::Kernel& kernel, LaunchNeeds needs,
                cl::Event* done = nullptr) const;

private:
    DeviceInfo info_;
    cl::Device device_;
    cl::Context context_;
};

}  // namespace passlens
