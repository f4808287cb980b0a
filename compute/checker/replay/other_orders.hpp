#pragma once

#include "base/control.hpp"
#include "findings/replay_result.hpp"
#include "tools/finding_log.hpp"

namespace passlens {

/// Which acquire meets which release depends on the schedule, so one run may be ordered only by luck. This replays
/// forwards and backwards, and adds to the log the races that show there.
void add_races_of_other_orders(FindingLog& log, const Recording& recording, const ReplayOptions& options,
                               const ProgramSupplier& programs, const Stopwatch& clock);

}  // namespace passlens
