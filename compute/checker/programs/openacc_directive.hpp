#pragma once

#include <optional>
#include <string>
#include <vector>

namespace passlens {

/// A `#pragma acc`, as the source has it.
struct DirectiveText {
    struct Word {
        std::string name, arguments;  ///< The second without its parentheses.
    };

    std::vector<Word> words;
    size_t length = 0;  ///< Up to the end of its last line.

    /// Empty unless the first line of `text` starts one.
    static std::optional<DirectiveText> at_start_of(std::string_view text);
    const Word* find(std::string_view name) const;
};

}  // namespace passlens
