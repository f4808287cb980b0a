#include "filter/scanned_picture.hpp"

#include "support/fixtures.hpp"

namespace passlens {
namespace {

TEST(ScannedPicture, LooksOnceForAllItsCopies) {
    cv::Mat pixels(4, 4, CV_32FC4, cv::Scalar(0.5, -2, 0, 1));
    const std::vector<ScannedPicture> copies(2, ScannedPicture(pixels));
    EXPECT_EQ(copies[0].tame_peak(), 2);
    EXPECT_FALSE(copies[0].has_transparency());

    // Only a second look could see this.
    pixels.at<cv::Vec4f>(1, 1) = {NAN, 0, 0, 0};
    EXPECT_EQ(copies[1].tame_peak(), 2);
    EXPECT_FALSE(copies[1].has_transparency());
    EXPECT_EQ(ScannedPicture(pixels).tame_peak(), std::nullopt);
    EXPECT_TRUE(ScannedPicture(pixels).has_transparency());
}

}  // namespace
}  // namespace passlens
