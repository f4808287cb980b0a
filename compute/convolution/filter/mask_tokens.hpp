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
    /// A number of digits alone.
    bool is_integer() const { return kind == number && text.find_first_not_of("0123456789") == std::string::npos; }
};

/// Ends with a token of the kind `end`.
std::vector<MaskToken> mask_tokens(std::string_view plain);

/// Whose rules hold, where the same text means different things.
enum class Language { other, python, c };

Language language_of(const std::vector<MaskToken>& tokens);

/// Where the value starts, if "const float k[3][3] =" or its kin stands at `first`. Otherwise `first`.
size_t end_of_declaration(const std::vector<MaskToken>& tokens, size_t first);

}  // namespace passlens
