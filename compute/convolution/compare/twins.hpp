#pragma once

#include "compare/bound.hpp"

namespace passlens {

/// Where terms cancel, a carried envelope grows far faster than any real error. Twins are runs of the reference that
/// round as badly as they may in each pass, and so show what the later passes really make of that.
class Twins {
public:
    Twins(const Stretch& stretch, const Bound& bound, cv::Mat reference, const Control& control);

    /// If the picture strays much further than they do, an envelope that shows where.
    std::optional<Envelope> refute(const cv::Mat& picture) const;
    bool stray_beyond(const cv::Mat& errors) const { return cv::countNonZero(straying_ > errors) > 0; }

private:
    cv::Mat reference_;
    Envelope carried_;
    cv::Mat straying_;  ///< A map of how far any of them is from the reference.
};

/// Whether these errors are large or frequent enough to spend the twins' runs on.
bool is_worth_twins(const cv::Mat& errors, const cv::Mat& visible, bool is_float);

}  // namespace passlens
