#pragma once

#include "command_line/errors.hpp"

namespace passlens {

/// Prints the help or a mistake of usage, or else gives the options to `command`. Returns the exit status.
int parse_and_run(int argc, char** argv, const Command& command);

}  // namespace passlens
