#pragma once

#include "base/control.hpp"
#include "filter/stage.hpp"

namespace passlens {

/// For each sample, the lowest and highest value that honest single-precision arithmetic can give.
struct Envelope {
    cv::Mat low;
    cv::Mat high;

    static Envelope exactly(const cv::Mat& image) { return {image, image}; }

    /// The envelope one pass later, for any order of summing, with or without fused multiply-add.
    Envelope after(const Pass& pass, bool is_tame, const Control& control = {}) const;

    /// A map that is 255 at each pixel with a sample outside the envelope.
    cv::Mat outside(const cv::Mat& image) const;
};

/// Turns a map of samples, as cv::compare gives it, into a map of the pixels that have any marked.
cv::Mat any_channel(const cv::Mat& samples, int channels);

}  // namespace passlens
