#pragma once

#include "filter/mask_table.hpp"
#include "filter/mask_text.hpp"
#include "filter/mask_tokens.hpp"

namespace passlens {

/// Multiplies and divides as the text's language does, and throws InputError where that is unclear or loses a weight.
struct MaskArithmetic {
    Language language = Language::other;
    MaskReading* reading = nullptr;
    std::string_view closer;  ///< Of the innermost bracket.

    MaskTable product(const MaskTable& left, const MaskTable& right, bool is_matrix_product = false) const;
    MaskTable quotient(const MaskTable& left, const MaskTable& right) const;
    MaskTable power(const MaskTable& base, const MaskTable& exponent) const;
};

}  // namespace passlens
