#include "opencl/launch_timer.hpp"

#include <atomic>
#include <utility>

namespace passlens {
namespace {

/// Enough to keep a device busy, without holding an event for each of a million launches.
constexpr size_t max_pending_launches = 1024;

std::atomic<int> running_timers = 0;
std::atomic<uint64_t> timer_starts = 0;

}  // namespace

cl::Event* LaunchTimer::next() {
    if (!std::exchange(is_running_, true)) {
        const uint64_t start = ++timer_starts;
        lone_start_ = ++running_timers == 1 ? std::optional(start) : std::nullopt;
    }
    if (pending_.size() == max_pending_launches) count_oldest();
    return &pending_.emplace_back();
}

std::optional<double> LaunchTimer::take_seconds() {
    while (!pending_.empty()) count_oldest();
    const bool was_alone = !is_running_ || lone_start_ == timer_starts.load();
    const double seconds = seconds_;
    forget();
    return was_alone ? std::optional(seconds) : std::nullopt;
}

void LaunchTimer::forget() {
    pending_.clear();
    seconds_ = 0;
    if (std::exchange(is_running_, false)) --running_timers;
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
