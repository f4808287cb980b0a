#pragma once

#include "canvas/pane.hpp"
#include "canvas/view.hpp"

namespace passlens {

/// How the numbers of a difference, or of false colour, become colours. It runs evenly from 0, which is black.
struct ColourScale {
    double top = 1;  ///< In the image's units, or as a share for a relative difference.
    bool is_signed = false, is_relative = false;
    bool is_of_errors = true;  ///< The smallest error starts well clear of black.

    /// RGB, in one row: from 0 to the top or, if it is signed, from minus the top.
    const cv::Mat& colours() const;
    std::string low_text() const;
    std::string high_text() const;
};

/// Empty for a picture in its own colours.
std::optional<ColourScale> scale_of(const Pane& pane, const Look& look);

/// The scale of a difference in words.
std::string words_for_difference(const Pane& pane, const Look& look);

}  // namespace passlens
