#pragma once

#include <string>
#include <string_view>

namespace passlens {

/// Drops comments, prompts and quotes, and turns typographic characters and LaTeX into the grammar's plain symbols.
/// Throws InputError where that could change a weight.
std::string plain_mask_text(std::string_view text);

/// A formula in LaTeX as the grammar writes it. Other text is returned as it is.
std::string without_latex(std::string_view text);

/// Throws InputError if the number is as "1,024", whose comma may be a decimal mark or part the thousands.
void refuse_thousands(std::string_view number);

inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

inline bool is_ascii_letter(char letter) {
    return (letter | 32) >= 'a' && (letter | 32) <= 'z';
}

inline bool is_among(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

}  // namespace passlens
