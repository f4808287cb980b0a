#pragma once

#include "base/file_io.hpp"
#include "files/picture.hpp"

namespace passlens {

/// Reads an image upright, at its own depth. Throws InputError naming the file.
Picture read_image(const fs::path& path);

}  // namespace passlens
