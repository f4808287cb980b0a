#pragma once

#include "command_line/options.hpp"
#include "tasks/start.hpp"

namespace passlens {

StageOverrides stage_overrides_of(const Options& options);
Overrides overrides_of(const Options& options);
/// The file, if there is one, with the flags laid over it.
Project project_of(const Options& options);
/// A request whose notes, guesses and progress are printed.
TaskRequest request_of(const Options& options);

}  // namespace passlens
