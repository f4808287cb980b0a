#pragma once

#include "filter/alpha.hpp"

// The arithmetic of filter/alpha.hpp, in double precision.
namespace passlens {

/// Doubles: each colour times its alpha, and alpha. What cannot be seen is 0, whatever it held.
cv::Mat premultiplied(const cv::Mat& image);

/// A pass's values before rounding, from the results of the passes of its Weighing, as doubles.
cv::Mat weighted_values(const cv::Mat& image, const Pass& pass, const std::vector<cv::Mat>& results);

}  // namespace passlens
