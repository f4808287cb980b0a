#pragma once

#include "base/control.hpp"
#include "filter/stage.hpp"

// What a pass works out before its result is rounded and saturated.
namespace passlens {

/// As doubles. The samples that the pass leaves alone are as they were.
cv::Mat unclipped_pass(const cv::Mat& before, const Pass& pass, const Control& control);

enum Clip : uint8_t { clip_low = 1, clip_high = 2 };

/// For each pixel, the ends of this depth's range that its values lie beyond. That of floats is 0 to 1.
cv::Mat clips_of(const cv::Mat& unclipped, int depth);

/// The same for the frame that a pass makes.
cv::Mat clipped_pixels(const cv::Mat& before, const Pass& pass, const Control& control);

/// As floats, and without the bias, so that they have their sign.
cv::Mat signed_values(const cv::Mat& before, const Pass& pass, const Control& control);

}  // namespace passlens
