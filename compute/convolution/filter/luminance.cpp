#include "filter/luminance.hpp"

#include <opencv2/core/utility.hpp>

namespace passlens {
namespace {

/// BT.709's shares, which are sRGB's. As whole numbers they leave a gray as it is, and make ties exact.
template <typename Sample>
Sample luminance_at(const Sample* pixel) {
    return cv::saturate_cast<Sample>((2126.0 * pixel[0] + 7152.0 * pixel[1] + 722.0 * pixel[2]) / 10000);
}

/// A picture of the same size and depth. `fill` is given a pixel of `colours`, where that is, and the new pixel.
template <typename Fill>
cv::Mat pixel_by_pixel(const cv::Mat& colours, int channels, const Fill& fill) {
    cv::Mat result(colours.size(), CV_MAKETYPE(colours.depth(), channels));
    const auto fill_as = [&]<typename Sample>(Sample /*type*/) {
        cv::parallel_for_(cv::Range(0, colours.rows), [&](const cv::Range& rows) {
            for (int y = rows.start; y < rows.end; ++y)
                for (int x = 0; x < colours.cols; ++x)
                    fill(colours.ptr<Sample>(y, x), cv::Point(x, y), result.ptr<Sample>(y, x));
        });
    };
    if (colours.depth() == CV_8U) fill_as(uint8_t());
    if (colours.depth() == CV_16U) fill_as(uint16_t());
    if (colours.depth() == CV_32F) fill_as(float());
    return result;
}

}  // namespace

cv::Mat luminance_of(const cv::Mat& colours) {
    const bool has_alpha = colours.channels() == 4;
    return pixel_by_pixel(colours, colours.channels() - 2, [&](const auto* colour, cv::Point /*at*/, auto* gray) {
        gray[0] = luminance_at(colour);
        if (has_alpha) gray[1] = colour[3];
    });
}

cv::Mat with_luminance(const cv::Mat& colours, const cv::Mat& luminance) {
    CV_Assert(luminance.size() == colours.size() &&
              luminance.type() == CV_MAKETYPE(colours.depth(), colours.channels() - 2));
    const bool has_alpha = colours.channels() == 4;
    const auto shift = [&]<typename Sample>(const Sample* colour, cv::Point at, Sample* result) {
        const auto* gray = luminance.ptr<Sample>(at.y, at.x);
        const double change = static_cast<double>(gray[0]) - luminance_at(colour);
        for (int channel = 0; channel < 3; ++channel)
            result[channel] = cv::saturate_cast<Sample>(colour[channel] + change);
        if (has_alpha) result[3] = gray[1];
    };
    return pixel_by_pixel(colours, colours.channels(), shift);
}

}  // namespace passlens
