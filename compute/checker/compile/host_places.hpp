#pragma once

#include "archive/entries.hpp"

namespace passlens {

/// For each stack: the lines of the user's own that it runs through, from the innermost out, as far as its files
/// have debug information.
std::vector<std::vector<Place>> host_places(const std::vector<Stack>& stacks);

}  // namespace passlens
