#pragma once

#include <optional>
#include <vector>

#include "images/picture.hpp"
#include "system/file_io.hpp"

namespace passlens {

/// Throws InputError unless the name's ending is a format that can be written, in a folder that exists.
void check_image_destination(const fs::path& path);

/// Whether the name's ending is a format that can be written, and holds samples of this OpenCV depth.
bool holds_depth(const fs::path& path, int depth);

/// From 1 to 100. Without one, a JPEG has the usual quality, and a WebP is lossless.
using Quality = std::optional<int>;
constexpr int usual_quality = 95;

/// Throws InputError if a quality is given that is out of range, or for a format that has none.
void check_quality(const fs::path& path, Quality quality);

/// Writes in the format of the name's ending. Returns a sentence for each thing that the format could not hold.
std::vector<std::string> write_image(const fs::path& path, const Picture& picture, Quality quality = {});

/// A PNG as a URL that holds it.
std::string png_data_url(const cv::Mat& pixels);

/// The pages are 8-bit RGB or RGBA, of one size. Each is shown for its delay, in milliseconds.
void write_gif(const fs::path& path, const std::vector<cv::Mat>& pages, const std::vector<int>& delays);

/// ".png" or ".tif": a format that holds these pixels whole.
std::string_view lossless_ending(const cv::Mat& pixels);

}  // namespace passlens
