#pragma once

#include "base/control.hpp"
#include "findings/replay_result.hpp"
#include "machine/machine.hpp"
#include "tools/finding_log.hpp"

namespace passlens {

/// What a machine that has run leaves for the host.
std::vector<Memory> take_outputs(Machine& machine);

/// A replay that has finished.
struct Baseline {
    const Recording& recording;
    const ReplayOptions& options;
    const ProgramSupplier& programs;
    const std::vector<Memory>& outputs;
    double seconds;
    const Stopwatch& clock;  ///< Against the options' time limit.
};

/// Replays with other values in the memory that was read unwritten, and excuses the reads if no output changes.
void excuse_harmless_reads(FindingLog& log, const Baseline& baseline);

}  // namespace passlens
