#pragma once

#include "images/picture.hpp"
#include "system/file_io.hpp"

namespace passlens {

/// What the file holds besides the picture that was read from it, as in "2 other pages". Empty if nothing.
std::string other_parts(const fs::path& input, const Picture& picture);

/// Throws InputError, naming what would be lost, if `output` is the file `input` and that holds more than `picture`.
void spare_other_parts(const fs::path& output, const fs::path& input, const Picture& picture);

}  // namespace passlens
