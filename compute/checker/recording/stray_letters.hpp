#pragma once

#include "recording/signature.hpp"

namespace passlens {

/// Names the characters of a source file that do not mean what they seem to: those pasted from slides into the code,
/// and a backslash that is half of a character in an old encoding. Where the compiler `has_failed` they are errors.
/// Otherwise only a backslash that hides the next line is one.
std::vector<Diagnostic> stray_letters(const std::string& file, std::string_view text, bool has_failed);

}  // namespace passlens
