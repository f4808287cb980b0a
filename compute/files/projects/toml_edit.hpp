#pragma once

#include <map>
#include <string>
#include <vector>

namespace passlens {

/// Changes a TOML file's values and leaves its comments, order, layout and the spelling of all other values.
struct TomlEdit {
    /// For keys that are left out when they have their usual value: that value, as TOML.
    std::map<std::string, std::string> usual;
    /// In a table that repeats, the key that tells most about it, and those whose values it may give.
    std::string implying;
    std::vector<std::string> implied;

    /// `written` is a person's way of saying `before`, and comes to say `after`. All three are valid TOML.
    std::string applied(std::string_view written, std::string_view before, std::string_view after) const;
};

}  // namespace passlens
