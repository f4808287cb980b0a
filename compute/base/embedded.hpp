#pragma once

#include <string_view>

namespace passlens {

/// A file of kernels/ or resources/, built into the program. The path starts at the project's root.
std::string_view embedded_file(std::string_view path);

}  // namespace passlens
