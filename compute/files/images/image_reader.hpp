#pragma once

#include "images/picture.hpp"
#include "system/file_io.hpp"

namespace passlens {

/// Reads an image upright, at its own depth. Throws InputError naming the file. Pages count from 1.
Picture read_image(const fs::path& path, int page = 1);

}  // namespace passlens
