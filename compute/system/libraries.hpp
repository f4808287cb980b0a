#pragma once

#include <string>

namespace passlens {

/// A function of a shared library, which is loaded if it must be and then stays; with no library, one of this process.
/// Null if there is none.
void* find_symbol(const char* library, const std::string& name);

}  // namespace passlens
