#pragma once

#include "compare/bound.hpp"
#include "compare/verdict.hpp"

namespace passlens {

struct Assessment {
    Agreement agreement = Agreement::equal;
    std::string reason;  ///< As a verdict's.
    Envelope right;      ///< What a right picture lies in. One that differs does not.
};

/// How a picture stands to `reference`, which is the stretch's defined result. It is `rounding` only if rounding can
/// explain the difference and nobody would see it; a visible one that rounding might explain is `incomplete`.
Assessment assess(const Stretch& stretch, const cv::Mat& reference, const cv::Mat& picture, const Control& control);

/// Whether the errors are about as large as the reference varies, and that by more than `noise`.
bool swamps_the_signal(const cv::Mat& reference, const cv::Mat& picture, double noise);

}  // namespace passlens
