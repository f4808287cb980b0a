#pragma once

#include "explain/overlay.hpp"

namespace passlens {

/// What went into a pixel, laid out like the mask.
struct TapGrid {
    struct Cell {
        cv::Point place;
        size_t tap = 0;
        std::string values;                ///< What it saw, and what it should have seen if that is something else.
        std::string source;                ///< The pass that it came from.
        const MarkStyle* style = nullptr;  ///< Null if all is well.
    };

    explicit TapGrid(const std::vector<Tap>& taps);

    cv::Size size;
    std::vector<Cell> cells;
};

}  // namespace passlens
