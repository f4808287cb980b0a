#pragma once

#include "machine/machine.hpp"
#include "recording/schedule.hpp"

namespace passlens {

/// Whether a schedule moves work-items in step, and so needs a program with pauses.
constexpr bool needs_pauses(Schedule schedule) {
    return schedule == Schedule::lockstep || schedule == Schedule::gpu;
}

/// Runs every work-item of the launch that the machine has begun.
void run_launch(Machine& machine, const Order& order);

/// Memory for the coroutine of the work-item that is starting.
void* frame_memory(Scheduler& scheduler, uint64_t bytes);

}  // namespace passlens
