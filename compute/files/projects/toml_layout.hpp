#pragma once

#include <string>
#include <string_view>
#include <vector>

// A TOML file cut into pieces that join to the very same text. The text must be valid TOML.
namespace passlens {

using TomlPath = std::vector<std::string>;

struct TomlEntry {
    TomlPath key;
    std::string above;  ///< Comments and empty lines.
    std::string head;   ///< Up to the value.
    std::string value;
    std::string tail;  ///< The rest of its last line.
};

struct TomlSection {
    TomlPath name;  ///< Empty for the keys before any heading.
    bool repeats = false;
    std::string gap;      ///< Empty lines, and comments that touch no section.
    std::string heading;  ///< With the comments right above it.
    std::vector<TomlEntry> entries;
    std::string below;  ///< The comments right under its last key.
    /// The tables inside one that repeats. They move and go with it.
    std::vector<TomlSection> inner;

    std::string text() const;
};

struct TomlLayout {
    std::vector<TomlSection> sections;
    std::string end;

    explicit TomlLayout(std::string_view toml);
    std::string text() const;
};

/// The end of the comment or string that starts at `at`.
size_t end_of_text(std::string_view toml, size_t at);

/// The end of the value that starts at `at`.
size_t end_of_value(std::string_view toml, size_t at);

/// The first place from `at` that is neither white space, a comma nor a comment.
size_t next_item(std::string_view toml, size_t at);

/// Each comment on a line of its own, also those inside strings of several lines.
std::string comments_in(std::string_view toml);

}  // namespace passlens
