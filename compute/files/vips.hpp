#pragma once

#include <vips/vips8>

#include <string>

namespace passlens {

/// Call before any use of libvips.
void start_vips();

/// The cause of the latest libvips error, in one line. Clears it.
std::string take_vips_error(const vips::VError& error);

}  // namespace passlens
