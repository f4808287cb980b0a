#pragma once

#include "base/control.hpp"
#include "filter/chain.hpp"

// The defined result, on the CPU and in double precision. It shares no arithmetic with the kernels.
namespace passlens {

cv::Mat reference_pass(const cv::Mat& image, const Pass& pass, const Control& control = {});
cv::Mat reference_result(const cv::Mat& image, const Chain& chain, const Control& control = {});

/// A pass's values before rounding, as doubles.
cv::Mat unrounded_pass(const cv::Mat& image, const Pass& pass, const Control& control = {});

/// Doubles to an image's depth: integers round half to even and saturate.
void round_to_depth(const cv::Mat& values, cv::Mat result);

/// Copies the samples that a pass leaves alone: alpha, and the ring of the "keep" border.
void copy_unfiltered(const cv::Mat& input, const Pass& pass, cv::Mat& output);

}  // namespace passlens
