#pragma once

#include <string>
#include <string_view>

#include "filter/stage.hpp"

namespace passlens {

/// A mask, and whatever else its text or preset said.
struct MaskReading {
    Mask mask;
    std::optional<double> divisor = 1;  ///< "auto" if empty.
    double bias = 0;
    std::optional<cv::Point> anchor;

    /// Replaces the stage's mask, divisor, bias and anchor.
    void apply_to(Stage& stage) const;
};

/// Reads a preset's name or rows of numbers (docs/filters.md). Throws InputError naming the row and the word.
MaskReading read_mask(std::string_view text);

/// Text that read_mask turns back into the very same weights.
std::string mask_text(const Mask& mask, std::string_view row_separator = "; ");

}  // namespace passlens
