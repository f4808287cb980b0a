#pragma once

#include "machine/machine.hpp"
#include "recording/schedule.hpp"

namespace passlens {

void run_command(Machine& machine, int index, const Order& order, const ProgramSupplier& programs);

/// Runs all of the machine's recording. Throws Cancelled once the time is up.
void run_commands(Machine& machine, const Order& order, double time_limit, const ProgramSupplier& programs);

/// Asks for every program that a run will need, so that compiling counts as none of its time.
void compile_ahead(const Recording& recording, const Order& order, const ProgramSupplier& programs);

}  // namespace passlens
