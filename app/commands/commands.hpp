#pragma once

#include "commands/options.hpp"

namespace passlens {

/// Returns the exit status.
using Command = int (*)(const Options&);

int run_command(const Options& options);
int diff_command(const Options& options);
int check_command(const Options& options);
/// Whether there is a -- or a recording.
bool names_a_program(const Options& options);
/// Of the program after --, or from the recording, with the launches that are chosen.
ProgramRun run_of(const Options& options, ReplayWorker& worker);
int check_program_command(const Options& options);
int record_command(const Options& options);
int mask_command(const Options& options);
int export_command(const Options& options);
int bench_command(const Options& options);
int devices_command(const Options& options);

/// Turns any exception into one message and its exit status.
int run_reporting_errors(Command command, const Options& options);

}  // namespace passlens
