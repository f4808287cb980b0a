#include "launch/wide_numbers.hpp"

#include <cmath>
#include <cstring>

namespace passlens {
namespace {

bool is_wide(Scalar type) {
    return type == Scalar::u64 || type == Scalar::i64;
}

template <typename Integer>
void store_integer(WideNumber value, uint8_t* to) {
    using Limits = std::numeric_limits<Integer>;
    const auto whole =
        static_cast<Integer>(std::clamp<WideNumber>(std::nearbyint(value), Limits::min(), Limits::max()));
    std::memcpy(to, &whole, sizeof whole);
}

bool has_long_number(std::string_view formula) {
    constexpr size_t digits_of_double = 15;
    size_t run = 0;
    for (const char letter : formula) {
        if (letter == '.') return false;
        run = letter >= '0' && letter <= '9' ? run + 1 : 0;
        if (run > digits_of_double) return true;
    }
    return false;
}

}  // namespace

WideNumber number_for(Scalar type, const Formula& formula, const Formulas& formulas) {
    if (!is_wide(type)) return formulas.number(formula);
    if (const auto exact = formulas.exact(formula)) return *exact;
    const double rounded = formulas.number(formula);
    if (std::abs(rounded) >= 0x1p53 || has_long_number(formula))
        throw InputError(
            "\"{}\" cannot be worked out to the last digit of {}. Use whole numbers with + - * / ^, or write its "
            "value.",
            formula, name_of(type));
    return rounded;
}

void store_wide(Scalar type, WideNumber value, uint8_t* to) {
    if (type == Scalar::u64) return store_integer<uint64_t>(value, to);
    if (type == Scalar::i64) return store_integer<int64_t>(value, to);
    store_scalar(type, static_cast<double>(value), to);
}

WideNumber load_wide(Scalar type, const uint8_t* from) {
    if (!is_wide(type)) return load_scalar(type, from);
    uint64_t bits = 0;
    std::memcpy(&bits, from, sizeof bits);
    return type == Scalar::u64 ? static_cast<WideNumber>(bits) : static_cast<WideNumber>(static_cast<int64_t>(bits));
}

bool can_hold(Scalar type, WideNumber value) {
    const WideNumber end = std::ldexp(1.0L, static_cast<int>(8 * size_of(type)) - (is_signed(type) ? 1 : 0));
    return value < end && value >= (is_signed(type) ? -end : 0);
}

std::string wide_text(WideNumber value) {
    if (value == std::trunc(value) && can_hold(Scalar::i64, value)) return std::to_string(static_cast<int64_t>(value));
    if (value == std::trunc(value) && can_hold(Scalar::u64, value)) return std::to_string(static_cast<uint64_t>(value));
    return fmt::format("{}", static_cast<double>(value));
}

}  // namespace passlens
