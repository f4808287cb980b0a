#pragma once

#include "base/control.hpp"
#include "compare/sample_maps.hpp"
#include "filter/stage.hpp"

namespace passlens {

/// What one pass may get wrong.
struct Allowance {
    double roundoff = 0;  ///< As compare/roundoff.hpp defines it.
    /// On floats, the most that a transform may add to a sample, as a share of its window: it must not hide a dark
    /// region.
    double spread_share = 0;
};

/// For each sample, what honest single-precision arithmetic can give.
struct Envelope {
    cv::Mat low;  ///< NaN, like `high`, where the sample cannot be a finite number.
    cv::Mat high;
    /// Maps of the samples that may be NaN, and infinite, whatever their range. Empty if there are none.
    cv::Mat maybe_nan, maybe_infinite;

    static Envelope exactly(const cv::Mat& image) { return {image, image}; }

    /// The envelope one pass later, for any order of summing, with or without fused multiply-add or zero weights.
    Envelope after(const Pass& pass, const Allowance& allowance, const Control& control = {}) const;

    /// A map that is 255 at each sample outside the envelope.
    cv::Mat samples_outside(const cv::Mat& image) const;
    /// The same for pixels.
    cv::Mat outside(const cv::Mat& image) const { return any_channel(samples_outside(image), image.channels()); }
    bool holds(const cv::Mat& image) const { return cv::countNonZero(samples_outside(image)) == 0; }
};

}  // namespace passlens
