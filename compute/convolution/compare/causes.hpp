#pragma once

#include "compare/envelope.hpp"

namespace passlens {

struct Cause {
    std::string kind;
    std::string message;
};

struct CauseSearch {
    std::vector<Cause> causes;
    std::vector<std::string> untried;  ///< The kinds for which the time did not suffice.

    bool is_cut_short() const { return !untried.empty(); }
    /// Says so, and what is left.
    std::string cut_short_sentence() const;
};

/// How long a person is kept waiting for causes.
constexpr double cause_search_seconds = 5;

/// The known mistakes that reproduce a picture which differs from the reference: equal, or within rounding.
/// Those with no fitted number come first, and "partial" last. Empty if none does.
/// The quickest to try go first, and when the control's time is up, those found so far are kept.
/// `right` is a Comparison's, which saves working it out again.
CauseSearch search_causes(const cv::Mat& input, const std::vector<Stage>& stages, const cv::Mat& picture,
                          const Control& control, const Envelope& right = {});

/// The same, with no limit.
inline std::vector<Cause> find_causes(const cv::Mat& input, const std::vector<Stage>& stages, const cv::Mat& picture) {
    return search_causes(input, stages, picture, {}).causes;
}

/// The size of the work-groups along whose edges the errors lie, if they do. Without `group`, usual sizes are tried.
std::optional<cv::Size> errors_follow_groups(const cv::Mat& reference, const cv::Mat& picture,
                                             std::optional<cv::Size> group);

}  // namespace passlens
