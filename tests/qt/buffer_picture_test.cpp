#include "runs/buffer_picture.hpp"

#include <random>

#include <gmock/gmock.h>

namespace passlens {
namespace {

TEST(BufferPicture, AnyShapeShowsEachValueWhereItsBytesLie) {
    std::mt19937 random(14);
    for (int trial = 0; trial < 300; ++trial) {
        const size_t bytes = 1 + random() % 400;
        const auto state = std::make_shared<BufferState>(BufferState{Bytes(bytes), Bytes(bytes, 1)});
        std::ranges::generate(state->data, [&] { return random() % 256; });
        const bool is_wide = random() % 2 == 0;
        const Layout shape = fitted_shape(
            {is_wide ? Scalar::i16 : Scalar::u8, 1 + random() % 6, random() % 50, 0, random() % 500}, bytes);
        ASSERT_GE(shape.bytes(), bytes);
        ASSERT_LT(shape.bytes() - shape.pitch, bytes);
        const BufferPicture picture(state, shape);
        const cv::Point pixel(static_cast<int>(random() % shape.width), static_cast<int>(random() % shape.height));
        std::vector<double> wanted;
        const size_t size = is_wide ? 2 : 1;
        for (size_t at = pixel.y * shape.pitch + pixel.x * shape.channels * size;
             wanted.size() < shape.channels && at + size <= bytes; at += size)
            wanted.push_back(is_wide ? static_cast<int16_t>(state->data[at] | state->data[at + 1] << 8)
                                     : state->data[at]);
        ASSERT_EQ(picture.values_at(pixel), wanted);
        cv::Mat drawn;
        picture.pixels(cv::Rect(pixel, cv::Size(1, 1))).clone().reshape(1).convertTo(drawn, CV_64F);
        ASSERT_TRUE(std::equal(wanted.begin(), wanted.end(), drawn.ptr<double>()));
    }
}

TEST(BufferPicture, AnotherWidthKeepsPaddingOnlyWhereThereWasSome) {
    const Layout tight{Scalar::u8, 1, 30, 10, 30};
    const Layout padded{Scalar::u8, 1, 30, 10, 32};
    EXPECT_EQ(corrected_shape(tight, {Scalar::u8, 1, 20, 10, 30}, 300).pitch, 20);
    EXPECT_EQ(corrected_shape(padded, {Scalar::u8, 1, 20, 10, 32}, 320).pitch, 32);
    EXPECT_EQ(corrected_shape(padded, {Scalar::u8, 3, 30, 10, 32}, 320).width, 10);
}

}  // namespace
}  // namespace passlens
