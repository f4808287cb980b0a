#pragma once

#include "workers/workers.hpp"

namespace passlens {

/// As run_on_device. On a CPU an endless loop ends with its process, but on a GPU it freezes the desktop. So a job goes
/// to any other device only after a replay, and not if that runs out of time: then this throws Incomplete.
/// A kernel that the replay cannot follow is sent.
DeviceRuns run_if_it_ends(const DeviceRequest& request, ReplayWorker& worker, const Control& control);

}  // namespace passlens
