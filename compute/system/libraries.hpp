#pragma once

#include <string>

namespace passlens {

/// A function of a shared library, which is loaded if it must be and then stays; with no library, one of this process.
/// Null if there is none.
void* find_symbol(const char* library, const std::string& name);

/// The same, but only if something has loaded the library already.
void* find_loaded_symbol(const char* library, const std::string& name);

/// Of a module that lies beside this program. Throws Incomplete, naming it as a `what`.
void* module_symbol(std::string_view file, const std::string& name, std::string_view what);

}  // namespace passlens
