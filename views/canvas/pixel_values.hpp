#pragma once

#include "canvas/camera.hpp"
#include "canvas/pane.hpp"

namespace passlens {

/// A pixel's samples, whatever the display settings. A difference pane gives picture minus other.
/// Empty outside the image, and until the pixels have reached the host.
std::vector<double> values_at(const Pane& pane, cv::Point pixel);

/// "255", "0.1234" or "+3" for each.
std::vector<std::string> value_texts(const Pane& pane, cv::Point pixel);

/// Text that the toolkit writes on a pixel.
struct PixelLabel {
    cv::Rect2d box;  ///< On the screen.
    std::string text;
    bool on_light = false;
};

/// The labels of a pane's visible pixels; none until they fit. `letter` is the size of one digit.
std::vector<PixelLabel> pixel_labels(const Pane& pane, const cv::Rect2d& area, const Camera& camera, cv::Size2d letter);

}  // namespace passlens
