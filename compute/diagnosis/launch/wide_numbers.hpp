#pragma once

#include <limits>

#include "launch/formula.hpp"

// Numbers that keep all 64 bits of a long or a ulong, which a double does not.
namespace passlens {

using WideNumber = long double;
static_assert(std::numeric_limits<WideNumber>::digits >= 64);

/// The formula's value for a scalar of that type. Throws InputError if a 64-bit integer could not be had exactly.
WideNumber number_for(Scalar type, const Formula& formula, const Formulas& formulas);

/// As store_scalar and load_scalar.
void store_wide(Scalar type, WideNumber value, uint8_t* to);
WideNumber load_wide(Scalar type, const uint8_t* from);

/// Whether an integer type has room for this whole number.
bool can_hold(Scalar type, WideNumber value);

/// With every digit, if it is whole.
std::string wide_text(WideNumber value);

/// Works in fractions of whole numbers, written in decimal or as 0x1F. Empty if the formula has anything else.
std::optional<WideNumber> exact_value(std::string_view formula, const std::map<std::string, double>& names);

}  // namespace passlens
