#pragma once

#include "base/control.hpp"
#include "system/file_io.hpp"

namespace passlens {

/// Builds a program from the user's sources in `folder`, and returns it. Throws InputError.
fs::path build_program(const std::vector<fs::path>& sources, const std::vector<std::string>& options,
                       const fs::path& folder, const Control& control);

}  // namespace passlens
