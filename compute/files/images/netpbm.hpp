#pragma once

#include <opencv2/core.hpp>

#include "system/file_io.hpp"

// PBM, PGM, PPM and PFM. Most of their rows lie in the file as they do in memory, so they go straight from one to the
// other: starting libvips alone takes longer.
namespace passlens {

/// By the file's first bytes.
bool is_netpbm(std::string_view start);

/// Integers are scaled from the file's own maximum to the full range.
cv::Mat read_netpbm(const fs::path& path);

/// The pixels have 1 or 3 channels, and no gaps between rows.
void write_netpbm(const fs::path& path, const cv::Mat& pixels);

}  // namespace passlens
