#pragma once

#include <deque>

#include "compile/compiler.hpp"
#include "live/launch_watcher.hpp"

namespace passlens::live {

/// A machine that runs a program's commands as they come, and judges nothing: the recording is checked afterwards.
class Device {
public:
    Device();

    Reply answer(Request request);

private:
    void run(Load& load, Reply& reply);
    void run(Prepare& prepare, Reply& reply);
    void run(Allocate& allocate, Reply& reply);
    void run(Write& write, Reply& reply);
    void run(ReadBack& read, Reply& reply);
    void run(Fetch& fetch, Reply& reply);
    void run(Start& start, Reply& reply);
    void run(const auto& action, Reply& reply);

    Recording recording_;  ///< Has only the present command and launch.
    std::deque<Compiler> compilers_;
    Machine machine_{recording_};
    LaunchWatcher watcher_{machine_};
};

}  // namespace passlens::live
