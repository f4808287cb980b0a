#include "launch/scalar.hpp"

#include <cmath>
#include <cstring>

#include <opencv2/core/cvdef.h>

namespace passlens {
namespace {

/// Calls `use` with a zero of the C++ type.
template <typename Use>
auto with_type(Scalar type, const Use& use) {
    // clang-format off
    switch (type) {
    case Scalar::u8: return use(uint8_t{});
    case Scalar::i8: return use(int8_t{});
    case Scalar::u16: return use(uint16_t{});
    case Scalar::i16: return use(int16_t{});
    case Scalar::u32: return use(uint32_t{});
    case Scalar::i32: return use(int32_t{});
    case Scalar::u64: return use(uint64_t{});
    case Scalar::i64: return use(int64_t{});
    case Scalar::f16: return use(cv::float16_t(0.0F));
    case Scalar::f32: return use(float{});
    default: return use(double{});
    }
    // clang-format on
}

}  // namespace

double largest_of(Scalar type) {
    return std::exp2(8 * size_of(type) - (is_signed(type) ? 1 : 0)) - 1;
}

double load_scalar(Scalar type, const uint8_t* from) {
    return with_type(type, [&](auto value) {
        std::memcpy(static_cast<void*>(&value), from, sizeof value);
        return static_cast<double>(value);
    });
}

void store_scalar(Scalar type, double value, uint8_t* to) {
    with_type(type, [&]<typename Type>(Type result) {
        if constexpr (std::is_integral_v<Type>) {
            using Limits = std::numeric_limits<Type>;
            if (value >= static_cast<double>(Limits::max()))
                result = Limits::max();
            else if (!std::isnan(value))
                result = static_cast<Type>(std::nearbyint(std::max<double>(value, Limits::min())));
        } else {
            result = static_cast<Type>(value);
        }
        std::memcpy(to, &result, sizeof result);
    });
}

}  // namespace passlens
