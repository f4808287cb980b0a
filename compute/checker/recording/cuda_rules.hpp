#pragma once

#include "recording/rule.hpp"

namespace passlens {

/// Of CUDA's launches, textures and arithmetic.
enum class CudaRule : uint8_t { failed_assert };

}  // namespace passlens
