#pragma once

#include <deque>
#include <optional>

#include "opencl/opencl.hpp"

namespace passlens {

/// Adds up how long launches ran, by the device's own stamps. The host's clock would also count the compiling that
/// drivers put off until a kernel's first launch with each group size or range, and any wait for that compiler.
class LaunchTimer {
public:
    LaunchTimer() = default;
    ~LaunchTimer() { forget(); }
    LaunchTimer(const LaunchTimer&) = delete;
    LaunchTimer& operator=(const LaunchTimer&) = delete;

    /// The event to give to the next launch.
    cl::Event* next();
    /// Of the launches since the last call, which it waits for. Empty if another timer's launches were under way
    /// meanwhile: they share the device, and PoCL holds back the end of one launch while it compiles for another.
    std::optional<double> take_seconds();
    /// Starts afresh, without waiting.
    void forget();

private:
    void count_oldest();

    std::deque<cl::Event> pending_;
    double seconds_ = 0;
    bool is_running_ = false;
    std::optional<uint64_t> lone_start_;  ///< Which start of all timers' this was, if no other was running then.
};

}  // namespace passlens
