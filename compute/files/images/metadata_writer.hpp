#pragma once

#include "images/picture.hpp"

namespace passlens {

/// Puts the metadata into an encoded image of this size, in place of what libvips made up. Returns the names of what
/// the file cannot hold.
std::vector<std::string_view> embed_metadata(std::string& file, const Metadata& metadata, cv::Size size);

}  // namespace passlens
