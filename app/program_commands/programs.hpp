#pragma once

#include "command_line/options.hpp"
#include "programs/verdict.hpp"

// The commands that need no picture, and so none of the libraries for them.
namespace passlens {

/// Whether there is a -- or a recording.
bool names_a_program(const Options& options);
/// Of the program after --, or from the recording, with the launches that are chosen.
ProgramRun run_of(const Options& options, ReplayWorker& worker);
/// Prints it, and returns the exit status.
int tell_verdict(const ProgramRun& run, const ProgramCheck& check, const Order& order, const Options& options);
int check_program_command(const Options& options);
int record_command(const Options& options);

}  // namespace passlens
