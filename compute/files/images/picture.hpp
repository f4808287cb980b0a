#pragma once

#include <string>
#include <vector>

#include <opencv2/core.hpp>

namespace passlens {

/// What a file says of its picture, once that is upright. Each is empty where the file says nothing.
struct Metadata {
    cv::Size2d dots_an_inch;
    std::string exif;  ///< From its byte-order mark on.
    std::string xmp;
    std::string iptc;  ///< Bare records.
};

/// An image as filter/pixels.hpp describes it, and what a saved copy should carry over.
struct Picture {
    cv::Mat pixels;
    std::string icc_profile;
    int pages = 1;                   ///< Of its file.
    std::vector<std::string> notes;  ///< What the user should know of how it was read.
    Metadata metadata;
    std::string unread;  ///< What its page holds besides, such as "layers". Empty if nothing.
};

}  // namespace passlens
