#pragma once

#include "launch/replay_request.hpp"
#include "replay/machine.hpp"

namespace passlens {

/// Runs a job on the CPU under a schedule, and says what is wrong with it.
Replay replay(const Job& job, const ReplayOptions& options, const ProgramSupplier& programs,
              const std::function<void(Machine&)>& add_listeners = {});

/// Runs all of the machine's launches, and returns the result's buffer. Throws Cancelled once the time is up.
int run_job(Machine& machine, const Order& order, double time_limit, const ProgramSupplier& programs);

}  // namespace passlens
