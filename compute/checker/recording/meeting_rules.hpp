#pragma once

#include "recording/rule.hpp"

namespace passlens {

/// Of barriers, shuffles, asynchronous copies and atomics.
enum class MeetingRule : uint8_t { uneven_arguments };

}  // namespace passlens
