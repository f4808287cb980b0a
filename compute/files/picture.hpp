#pragma once

#include <string>

#include <opencv2/core.hpp>

namespace passlens {

/// An image as filter/pixels.hpp describes it, and what a saved copy should carry over.
struct Picture {
    cv::Mat pixels;
    std::string icc_profile;
};

}  // namespace passlens
