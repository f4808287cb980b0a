#pragma once

#include "recording/rule.hpp"

namespace passlens {

/// Of how memory may be accessed.
enum class MemoryRule : uint8_t { misaligned };

}  // namespace passlens
