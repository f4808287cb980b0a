#include "recording/scalar.hpp"

#include <cmath>

#include <gmock/gmock.h>

namespace passlens {
namespace {

uint16_t half_of(double value) {
    uint16_t bits = 0;
    store_scalar(Scalar::f16, value, reinterpret_cast<uint8_t*>(&bits));
    return bits;
}

double value_of(uint16_t bits) {
    return load_scalar(Scalar::f16, reinterpret_cast<const uint8_t*>(&bits));
}

TEST(Halves, HaveTheStandardsBitsAndRoundTiesToEven) {
    for (const auto& [bits, value] : {std::pair<uint16_t, double>(0x3c00, 1),
                                      {0xc000, -2},
                                      {0x7bff, 65504},
                                      {0x0400, 0x1p-14},
                                      {0x0001, 0x1p-24},
                                      {0x3555, 0.333251953125},
                                      {0x7c00, INFINITY},
                                      {0x8000, -0.0}}) {
        EXPECT_EQ(value_of(bits), value);
        EXPECT_EQ(half_of(value), bits);
    }
    for (uint16_t bits = 0; bits < 0x7bff; ++bits) {
        ASSERT_EQ(half_of(value_of(bits)), bits);
        ASSERT_EQ(half_of((value_of(bits) + value_of(bits + 1)) / 2), bits + bits % 2);
    }
    EXPECT_EQ(half_of(65520), 0x7c00);
    EXPECT_TRUE(std::isnan(value_of(half_of(NAN))));
}

}  // namespace
}  // namespace passlens
