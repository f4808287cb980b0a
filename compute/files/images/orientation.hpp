#pragma once

#include <array>

#include <opencv2/core.hpp>

namespace passlens {

/// Exif's orientations 1 to 4 mirror nothing, x, both and y; 5 to 8 do the same to the transpose.
inline cv::Mat upright(cv::Mat pixels, int orientation) {
    if (orientation > 4) pixels = pixels.t();
    if (const int mirror = (orientation - 1) % 4; mirror > 0)
        cv::flip(pixels, pixels, std::array{1, -1, 0}[mirror - 1]);
    return pixels;
}

}  // namespace passlens
