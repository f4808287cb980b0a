#pragma once

#include <string>
#include <string_view>

namespace passlens {

/// One character of UTF-8, or one byte that is none.
struct Letter {
    char32_t code = 0;  ///< The byte itself if it is not valid.
    size_t bytes = 1;
    bool is_valid = true;
};

/// `text` is not empty.
Letter first_letter(std::string_view text);
std::string utf8_of(char32_t code);

/// The length of the longest start of `text` that is UTF-8.
size_t utf8_length(std::string_view text);

/// For a message: with U+FFFD for each byte that is not UTF-8.
std::string readable_text(std::string_view bytes);

/// Valid UTF-8 for an editor or a TOML string, from which original_bytes gives back exactly `bytes`. Each byte that
/// would not survive there stands as a private-use character.
std::string with_stand_ins(std::string_view bytes);
std::string original_bytes(std::string_view text);

}  // namespace passlens
