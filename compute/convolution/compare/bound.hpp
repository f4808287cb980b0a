#pragma once

#include "compare/envelope.hpp"
#include "filter/chain.hpp"

namespace passlens {

/// Some passes of a chain, from a frame that is known to the bit.
struct Stretch {
    cv::Mat start;
    std::vector<const Pass*> passes;  ///< The chain's own, so it must outlive this.
    bool is_ours = false;             ///< Made by a built-in strategy, which promises more than honest arithmetic.

    /// From frame `first`, which is `picture`, to frame `last`.
    Stretch(cv::Mat picture, const Chain& chain, int first, int last, bool ours = false);

    /// Whether no terms cancel, so that an envelope is no wider than errors can really get.
    bool is_monotone() const;
    /// The defined result, with `nudge` added to each pass's bias.
    cv::Mat result(const Control& control, double nudge = 0) const;
    /// One pass of an envelope, given the roundoff that was measured for it.
    Envelope advanced(const Envelope& envelope, size_t step, double measured, const Control& control) const;
};

/// A stretch's envelope, and the roundoff that it rests on.
struct Bound {
    Envelope envelope;
    std::vector<double> measured;  ///< For each pass.
};

/// For rounding as it is at the pixels that `suspects` marks.
Bound bound_at(const Stretch& stretch, const cv::Mat& suspects, const Control& control);

/// The same, but widened for as long as the rounding at the picture's pixels outside it turns out to be worse.
Bound bound_for(const Stretch& stretch, const cv::Mat& suspects, const cv::Mat& picture, const Control& control);

}  // namespace passlens
