#pragma once

#include <algorithm>
#include <string_view>

#include "base/errors.hpp"

namespace passlens {

/// Specialise with `what` and with `words`, in the order of the enum, to give it a spelling in files and flags.
template <typename Enum>
struct Names;

template <typename Enum>
std::string_view name_of(Enum value) {
    return Names<Enum>::words[static_cast<size_t>(value)];
}

template <typename Enum>
Enum parse_name(std::string_view word) {
    const auto& words = Names<Enum>::words;
    const auto found = std::ranges::find(words, word);
    if (found == std::end(words))
        throw InputError("Unknown {} \"{}\". Use one of: {}.", Names<Enum>::what, word, fmt::join(words, ", "));
    return static_cast<Enum>(found - std::begin(words));
}

}  // namespace passlens
