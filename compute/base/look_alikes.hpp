#pragma once

#include <optional>
#include <string>

namespace passlens {

/// A character that slides, web pages and East Asian keyboards put where a program wants ASCII.
struct LookAlike {
    std::string name;   ///< As in "a non-breaking space".
    std::string plain;  ///< What it passes for. Empty if it cannot be seen.
};

std::optional<LookAlike> look_alike(char32_t code);

}  // namespace passlens
