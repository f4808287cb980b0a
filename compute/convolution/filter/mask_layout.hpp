#pragma once

#include "filter/mask_text.hpp"

namespace passlens {

/// Plain text without the titles, labels and rules that programs and spreadsheets lay out around a mask.
struct MaskLayout {
    std::string body;
    std::optional<cv::Size> size;  ///< If a heading gave it.
    bool is_grid = false;          ///< Bare cells, with a row on each line and no labels found.
    bool is_sheet = false;         ///< Such a grid, parted by commas, semicolons, tabs or bars.
    bool has_title = false;
};

MaskLayout mask_layout(std::string_view plain, MaskReading& reading);

/// R and MATLAB print a wide matrix in numbered blocks of columns. Returns the lines with each row whole.
std::vector<std::string> with_blocks_joined(const std::vector<std::string>& lines, MaskReading& reading);

/// The parts between `mark`s, trimmed. With a space for `mark`, the words.
std::vector<std::string> cells_of(std::string_view line, char mark);

}  // namespace passlens
