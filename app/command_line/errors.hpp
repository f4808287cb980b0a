#pragma once

#include "command_line/options.hpp"

namespace passlens {

/// Returns the exit status.
using Command = std::function<int(const Options&)>;

/// Turns any exception into one message and its exit status.
int run_reporting_errors(const Command& command, const Options& options);

}  // namespace passlens
