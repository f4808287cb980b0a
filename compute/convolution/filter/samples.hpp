#pragma once

#include <string_view>

#include <opencv2/core.hpp>

namespace passlens {

/// A generated 8-bit RGB picture: "chart", "shapes", "dot", "tiles" or "noise". A size in the name, as in
/// "chart:320x240", goes before `size`.
cv::Mat sample_image(std::string_view name, cv::Size size = {640, 480});

}  // namespace passlens
