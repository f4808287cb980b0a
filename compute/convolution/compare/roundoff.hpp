#pragma once

#include <span>

#include "filter/stage.hpp"

// How far a single-precision sum strays, as a share of the sum of its terms' magnitudes.
namespace passlens {

constexpr double unit_roundoff = 0x1p-24;

/// If every rounding went the same way, and as far as it can. Only short sums come near it.
double worst_roundoff(const Pass& pass);

/// What plain float loops do to the windows at these pixels: the most for floats, and the median for integers.
/// It is measured, since it depends on the samples: equal terms round alike, and a huge one swallows the rest.
double measured_roundoff(const cv::Mat& image, const Pass& pass, std::span<const cv::Point> sites);

/// What to allow any order of summing, where plain loops were measured to stray so far.
double allowed_roundoff(const Pass& pass, double measured);

/// Up to two dozen of the pixels that a map marks, the same ones each time.
std::vector<cv::Point> scattered_sites(const cv::Mat& marks);

}  // namespace passlens
