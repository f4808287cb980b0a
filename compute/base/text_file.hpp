#pragma once

#include "base/file_io.hpp"

namespace passlens {

/// As read_file, less a UTF-8 byte-order mark and with Unix line ends.
std::string read_text_file(const fs::path& path, std::string_view what);

}  // namespace passlens
