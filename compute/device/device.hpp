#pragma once

#include "device/program_cache.hpp"
#include "device/timings.hpp"

namespace passlens {

/// When the program for one mask size is compiled. Until then the generic one answers.
enum class Specialise {
    when_it_pays,   ///< First, if the work takes longer than the compiler. For commands.
    in_background,  ///< For a window.
    always,
};

struct DeviceOptions {
    Specialise specialise = Specialise::when_it_pays;
    fs::path cache = cache_folder();
    std::vector<cl_context_properties> context_properties;  ///< Zero-terminated, or empty.
};

/// An open OpenCL device. Threads may share it, each with a queue of its own.
class Device {
public:
    explicit Device(DeviceInfo info, const DeviceOptions& options = {});

    const DeviceInfo& info() const { return info_; }
    const cl::Context& context() const { return context_; }
    ProgramCache& programs() { return programs_; }
    Timings& timings() { return timings_; }
    Specialise specialise() const { return specialise_; }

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
    ProgramCache programs_;
    Timings timings_;
    Specialise specialise_;
};

}  // namespace passlens
