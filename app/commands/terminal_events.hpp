#pragma once

#include "tasks/events.hpp"

namespace passlens {

/// Notes and progress go to standard error. What a kernel prints goes to standard output, unless that is for JSON.
TaskEvents terminal_events(bool json);

}  // namespace passlens
