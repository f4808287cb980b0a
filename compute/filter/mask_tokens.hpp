#pragma once

#include <string>
#include <vector>

namespace passlens {

struct MaskToken {
    enum Kind { number, word, symbol, line_end, end };

    Kind kind = end;
    std::string text;
    double value = 0;
    bool spaced = false;  ///< White space comes before it.

    bool is(std::string_view wanted) const { return kind == symbol && text == wanted; }
};

/// Drops comments, and turns what spreadsheets, word processors and LaTeX write into the grammar's plain symbols.
/// Adds a note for each choice that it makes.
std::string plain_mask_text(std::string_view text, std::vector<std::string>& notes);

/// Ends with a token of the kind `end`.
std::vector<MaskToken> mask_tokens(std::string_view plain);

}  // namespace passlens
