#pragma once

#include <string>
#include <vector>

#include <opencv2/core.hpp>

namespace passlens {

/// An image as filter/pixels.hpp describes it, and what a saved copy should carry over.
struct Picture {
    cv::Mat pixels;
    std::string icc_profile;
    int pages = 1;                   ///< Of its file.
    std::vector<std::string> notes;  ///< What the user should know of how it was read.
};

}  // namespace passlens
