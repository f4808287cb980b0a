#pragma once

#include <opencv2/core.hpp>

// Filtering luminance only. The passes run on Y = (2126 R + 7152 G + 722 B) / 10000, as a gray picture of the same
// depth and alpha. What they did to Y is then added to R, G and B alike, which leaves the differences between those.
namespace passlens {

/// Of an RGB or RGBA picture. Integers round half to even.
cv::Mat luminance_of(const cv::Mat& colours);

/// The colours, each moved by `luminance` less their own, with the alpha of `luminance`. Integers saturate.
cv::Mat with_luminance(const cv::Mat& colours, const cv::Mat& luminance);

}  // namespace passlens
