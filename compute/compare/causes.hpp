#pragma once

#include "base/control.hpp"
#include "filter/stage.hpp"

namespace passlens {

struct Cause {
    std::string kind;
    std::string message;
};

/// The known mistakes that reproduce a picture which differs from the reference: equal, or within rounding.
/// Those with no fitted number come first, and "partial" last. Empty if none does.
std::vector<Cause> find_causes(const cv::Mat& input, const std::vector<Stage>& stages, const cv::Mat& picture,
                               const Control& control = {});

/// The size of the work-groups along whose edges the errors lie, if they do. Without `group`, usual sizes are tried.
std::optional<cv::Size> errors_follow_groups(const cv::Mat& reference, const cv::Mat& picture,
                                             std::optional<cv::Size> group);

}  // namespace passlens
