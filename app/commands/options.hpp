#pragma once

#include "base/control.hpp"
#include "files/project.hpp"
#include "launch/replay_request.hpp"

namespace passlens {

/// The command line, as typed.
struct Options {
    using Text = std::optional<std::string>;

    Text file, image, channels, depth, strategy;
    Text mask, divisor, bias, anchor, border, alpha, passes;
    bool flip = false;
    std::string device;
    Text kernel, build_options, save, schedule, seed, resident, result, expected, report, playback;
    std::string entry;
    Text timeout;
    Text output, frames, screenshot;
    bool overwrite_input = false;
    bool json = false;
};

/// The project file, if there is one, with the flags laid over it.
Project project_of(const Options& options);

/// Empty without --schedule.
std::optional<Order> order_of(const Options& options);

/// A control that keeps the time limit.
Control control_of(const Options& options);

}  // namespace passlens
