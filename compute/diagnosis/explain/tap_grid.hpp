#pragma once

#include "explain/overlay.hpp"

namespace passlens {

/// What went into a pixel, laid out like the mask.
struct TapGrid {
    struct Cell {
        cv::Point place;
        size_t tap = 0;
        /// Every channel that it saw, what it should have seen if that is something else, and the pass it came from.
        std::string text;
        const MarkStyle* style = nullptr;  ///< Null if all is well.
    };

    explicit TapGrid(const std::vector<Tap>& taps);

    cv::Size size;
    std::vector<Cell> cells;
};

}  // namespace passlens
