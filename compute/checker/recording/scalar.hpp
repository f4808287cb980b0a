#pragma once

#include <cstdint>
#include <vector>

#include "base/names.hpp"

namespace passlens {

using Bytes = std::vector<uint8_t>;

enum class Scalar : uint8_t { u8, i8, u16, i16, u32, i32, u64, i64, f16, f32, f64 };

template <>
struct Names<Scalar> {
    static constexpr std::string_view what = "type";
    static constexpr std::string_view words[] = {"u8",  "i8",  "u16", "i16", "u32", "i32",
                                                 "u64", "i64", "f16", "f32", "f64"};
};

constexpr size_t size_of(Scalar type) {
    constexpr size_t sizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
    return sizes[static_cast<size_t>(type)];
}

constexpr bool is_float(Scalar type) {
    return type >= Scalar::f16;
}

constexpr bool is_signed(Scalar type) {
    return is_float(type) || static_cast<int>(type) % 2 == 1;
}

/// The largest value of an integer type.
double largest_of(Scalar type);

double load_scalar(Scalar type, const uint8_t* from);

/// Integers are rounded half to even, and saturate.
void store_scalar(Scalar type, double value, uint8_t* to);

}  // namespace passlens
