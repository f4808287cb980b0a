#pragma once

#include <string>
#include <vector>

namespace passlens {

/// The files of resources/replay that stand in for CUDA's headers.
const std::vector<std::string>& cuda_headers();

/// What both sides of a whole program are compiled with, by Clang's driver or its front end. `folder` holds those
/// files.
std::vector<std::string> whole_program_arguments(std::string_view folder, int standard);

}  // namespace passlens
