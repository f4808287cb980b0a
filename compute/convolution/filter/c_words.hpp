#pragma once

#include <algorithm>
#include <cctype>
#include <string>

#include "base/names.hpp"

namespace passlens {

/// An enumerator as generated C spells it: Border::wrap is the WRAP of kernels/borders.h.
std::string word_in_c(auto value) {
    std::string word(name_of(value));
    std::ranges::transform(word, word.begin(), [](char letter) { return std::toupper(letter); });
    return word;
}

}  // namespace passlens
