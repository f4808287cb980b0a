#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace passlens {

/// At commas outside parentheses. Blanks around each part are dropped, and so are square brackets around them all.
std::vector<std::string> split_list(std::string_view text);

}  // namespace passlens
