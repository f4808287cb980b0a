#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace passlens {

/// Of the innermost calls that are under way on this thread.
std::vector<void*> return_addresses();

/// The file of the program or library in which some code lies, and its address as that file counts.
std::optional<std::pair<std::string, uint64_t>> place_in_module(void* code);

}  // namespace passlens
