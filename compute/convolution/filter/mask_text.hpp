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
    std::optional<Mask> pair;
    std::string preset;
    std::vector<std::string> notes;  ///< Each choice that was made in reading it.
    bool is_doubtful = false;        ///< A note names another reading that may have been meant.

    /// Each adds a note, once.
    void note(const std::string& text);
    void doubt(const std::string& text);
    /// Replaces the stage's masks, divisor, bias and anchor.
    void apply_to(Stage& stage) const;
    /// How it was read, in a sentence or two.
    std::string account() const;
};

/// Reads a preset, or a mask as programs and papers write it (docs/masks.md). Throws InputError naming the mistake.
MaskReading read_mask(std::string_view text);

/// Text that read_mask turns back into the very same weights.
std::string mask_text(const Mask& mask, std::string_view row_separator = "; ");

enum class Notation { plain, csv, sheet, numpy, matlab, c, opencv, imagemagick, vips, gmic, latex };

template <>
struct Names<Notation> {
    static constexpr std::string_view what = "notation";
    static constexpr std::string_view words[] = {"plain",  "csv",         "sheet", "numpy", "matlab", "c",
                                                 "opencv", "imagemagick", "vips",  "gmic",  "latex"};
};

/// A notation with no place for a divisor gets the weights divided by it.
std::string mask_in(Notation notation, const Pass& pass);

}  // namespace passlens
