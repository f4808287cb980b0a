#pragma once

#include "base/control.hpp"
#include "canvas/pane.hpp"
#include "filter/stage.hpp"

namespace passlens {

/// What some views need to know of the frame, and would take too long to work out while drawing.
struct FrameStudy {
    struct Question {
        cv::Mat frame;
        cv::Mat baseline;  ///< Empty unless the largest error against it is wanted.
        cv::Mat before;    ///< With the pass that made the frame of it. Empty for a user's kernel.
        std::optional<Pass> pass;
        bool wants_clipping = false, wants_signs = false;

        bool is_empty() const { return baseline.empty() && !wants_clipping && !wants_signs; }
        /// Pictures are never changed, so their addresses name them.
        bool is_same_as(const Question& other) const;
    };

    FrameStudy() = default;
    FrameStudy(Question asked, const Control& control);

    Question question;
    std::optional<double> largest_error;
    cv::Mat clipping;  ///< An overlay.
    std::vector<Swatch> clipping_key;
    cv::Mat signs;  ///< Floats.
    double signed_reach = 1;
};

}  // namespace passlens
