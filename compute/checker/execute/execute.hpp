#pragma once

#include "workers/messages.hpp"

namespace passlens {

/// Runs a user's kernel, unchanged, in this process. Only the device worker may call it.
DeviceRuns execute(const DeviceRequest& request);

}  // namespace passlens
