#include "device/launch_timer.hpp"

#include <utility>

namespace passlens {
namespace {

/// Enough to keep a device busy, without holding an event for each of a million launches.
constexpr size_t max_pending_launches = 1024;

}  // namespace

cl::Event* LaunchTimer::next() {
    if (pending_.size() == max_pending_launches) count_oldest();
    return &pending_.emplace_back();
}

double LaunchTimer::take_seconds() {
    while (!pending_.empty()) count_oldest();
    return std::exchange(seconds_, 0);
}

void LaunchTimer::count_oldest() {
    const cl::Event launch = std::move(pending_.front());
    pending_.pop_front();
    if (!launch()) return;  // It was refused.
    launch.wait();
    const cl_ulong start = launch.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end = launch.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    seconds_ += static_cast<double>(end - std::min(start, end)) * 1e-9;
}

}  // namespace passlens
