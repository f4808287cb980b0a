#pragma once

#include "system/file_io.hpp"

namespace passlens {

/// Our programs and modules share a folder, wherever it was installed.
fs::path beside_this_program(std::string_view name);

/// Replaces this process with another of our programs. `arguments` ends with a null. Throws Incomplete.
[[noreturn]] void become_program(std::string_view name, char** arguments);

}  // namespace passlens
