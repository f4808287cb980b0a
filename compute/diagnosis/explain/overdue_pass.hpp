#pragma once

#include "findings/trace.hpp"

namespace passlens {

/// The first pass of which a group wrote a pixel only after another group of its launch had needed it.
std::optional<int> overdue_pass_of(const Trace& trace);

}  // namespace passlens
