#pragma once

#include "compare/causes.hpp"
#include "compare/envelope.hpp"

namespace passlens {

/// A wrong picture, and the means to try a hypothesis on it.
struct Evidence {
    cv::Mat input;
    std::vector<Stage> stages;
    cv::Mat picture;
    Control control;
    Envelope right;  ///< Of the right result.
    cv::Mat wrong;   ///< 255 at each pixel outside that.

    Evidence(cv::Mat input_image, std::vector<Stage> right_stages, cv::Mat wrong_picture, const Control& how,
             const Envelope& known_right = {});

    /// Whether these stages, on this input, come out as the picture.
    bool reproduced_by(const std::vector<Stage>& tried, const cv::Mat& tried_input = {}) const;

    /// A small part around a wrong pixel, on which most hypotheses fail quickly: `inner` is judged, and `outer` holds
    /// all that it depends on.
    struct Probe {
        cv::Rect outer, inner;
    };
    Probe probe_for(const std::vector<Stage>& tried) const;

    /// The stages with one change made to each.
    std::vector<Stage> with(const std::function<void(Stage&)>& change) const;
};

/// With rounding as it is all over the picture.
Envelope envelope_of(const cv::Mat& input, const std::vector<Stage>& stages, const Control& control);

using Hypothesis = std::optional<std::string>(const Evidence&);

// Each gives its message if it reproduces the picture.
Hypothesis wrong_border, wrong_alpha, flipped_mask, transposed_mask, truncated_result, wrapped_result, wrong_pass_count,
    wrong_gain, wrong_bias;
Hypothesis wrong_channel_order, swapped_axes, shifted_result, wrong_pitch, partial_result;

}  // namespace passlens
