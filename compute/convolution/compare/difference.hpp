#pragma once

#include <optional>

#include <opencv2/core.hpp>

namespace passlens {

struct Difference {
    int64_t pixels = 0;    ///< With any sample that is not the same. NaN is the same as NaN.
    double max_error = 0;  ///< In the image's units; infinite where only one side is a number.
    std::optional<cv::Point> first;
};

/// Of two images of one shape.
Difference difference(const cv::Mat& one, const cv::Mat& other);

}  // namespace passlens
