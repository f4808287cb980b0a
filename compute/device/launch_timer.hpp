#pragma once

#include <deque>

#include "device/opencl.hpp"

namespace passlens {

/// Adds up how long launches ran, by the device's own stamps. The host's clock would also count the compiling that
/// drivers put off until a kernel's first launch with each group size or range, and any wait for that compiler.
class LaunchTimer {
public:
    /// The event to give to the next launch.
    cl::Event* next();
    /// Of the launches since the last call, which it waits for.
    double take_seconds();

private:
    void count_oldest();

    std::deque<cl::Event> pending_;
    double seconds_ = 0;
};

}  // namespace passlens
