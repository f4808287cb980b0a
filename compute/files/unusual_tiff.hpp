#pragma once

#include <optional>

#include "base/file_io.hpp"
#include "files/vips.hpp"

namespace passlens {

/// Reads the TIFF pages that libvips refuses or scrambles: those in separate planes, of 16-bit or 64-bit floats, or of
/// integers that do not fill their bytes. The image is tagged as a loader would tag it. Empty for any other page.
std::optional<vips::VImage> read_unusual_tiff(const fs::path& path, int page);

}  // namespace passlens
