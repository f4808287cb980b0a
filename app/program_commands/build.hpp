#pragma once

#include <string>
#include <vector>

namespace passlens {

/// `passlens build`, with the words that follow it. Returns the exit status.
int build_command(const std::vector<std::string>& words);

}  // namespace passlens
