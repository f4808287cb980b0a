#pragma once

#include "base/control.hpp"
#include "filter/stage.hpp"

namespace passlens {

/// Receives sum(mask * window), as doubles, for some rows of the image. Called from several threads at once.
using SumsReceiver = std::function<void(cv::Range rows, cv::Mat& sums)>;

/// Correlates an image of any depth with the pass's mask, anchor and border, in double precision.
void for_window_sums(const cv::Mat& image, const Pass& pass, const Control& control, const SumsReceiver& receive);

/// The same sums, whole.
cv::Mat window_sums(const cv::Mat& image, const Pass& pass, const Control& control);

/// The samples under the mask at one pixel, as doubles.
cv::Mat window_at(const cv::Mat& image, const Pass& pass, cv::Point pixel);

/// How far these sums may be from the true ones, as a share of the largest that the image allows.
double window_sum_error(const cv::Mat& image, const Pass& pass);

/// The code of this rule. "keep" has none, and takes that of "zero".
int opencv_border(Border border);

}  // namespace passlens
