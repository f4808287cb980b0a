#pragma once

#include "base/control.hpp"
#include "filter/chain.hpp"

namespace passlens {

/// For each of the first `most` passes, the share of pixels with a sample that saturates. Float images do not
/// saturate; for them it is the share outside 0 to 1, which a screen or an integer file would clip.
std::vector<double> clipped_shares(const cv::Mat& input, const Chain& chain, int most, const Control& control);

/// One sample of one pass, step by step.
struct Arithmetic {
    cv::Mat window;  ///< Doubles, the size of the mask, with the border filled in.
    double sum = 0;
    std::optional<double> second_sum;
    double unrounded = 0, result = 0;
    std::string steps;  ///< A line for each.
};

Arithmetic arithmetic_at(const cv::Mat& before, const Pass& pass, cv::Point pixel, int channel);

struct ChannelStatistics {
    double least = 0, most = 0, mean = 0, deviation = 0;  ///< Of the finite samples.
    int64_t not_finite = 0;
    std::vector<double> histogram;  ///< 256 bins over Measurements::range.
    std::vector<double> profile;    ///< Along one row.
};

struct Measurements {
    std::vector<ChannelStatistics> channels;
    std::pair<double, double> range;
    std::optional<double> max_error, psnr;  ///< Against the baseline, if there is one.
};

/// `baseline` is empty, or of the picture's shape. `row` counts from the picture's top.
Measurements measure_region(const cv::Mat& picture, const cv::Mat& baseline, cv::Rect region, int row);

}  // namespace passlens
