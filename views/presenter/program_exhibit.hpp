#pragma once

#include "editing/workbench.hpp"

namespace passlens {

/// What the check of a lesson's program found, and under that its source with those lines lit.
void show_program(const Workbench& bench);

}  // namespace passlens
