#pragma once

#include <string_view>

#include <opencv2/core.hpp>

namespace passlens {

/// A generated 8-bit RGB picture: "chart" or "noise".
cv::Mat sample_image(std::string_view name, cv::Size size = {640, 480});

}  // namespace passlens
