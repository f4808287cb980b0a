#pragma once

#include <cstdint>
#include <vector>

namespace passlens {

/// A kernel's printf. Each value holds an integer, a pointer or a double's bits; a vector gives one a lane.
void print(uint64_t format, const std::vector<uint64_t>& values);

}  // namespace passlens
