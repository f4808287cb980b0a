#pragma once

#include "recording/rule.hpp"

namespace passlens {

/// Of OpenCL C's images, samplers and built-in functions.
enum class OpenClRule : uint8_t { crossed_bounds };

}  // namespace passlens
