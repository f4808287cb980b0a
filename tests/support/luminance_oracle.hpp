#pragma once

#include "filter/stage.hpp"

namespace passlens {

/// The documented filtering of luminance only, in whole planes of doubles. It shares no code with the product.
cv::Mat luminance_oracle(const cv::Mat& image, const std::vector<Stage>& stages, bool on_transparency = false);

}  // namespace passlens
