#include "system/libraries.hpp"

#include <dlfcn.h>

#include "base/errors.hpp"
#include "system/own_program.hpp"

namespace passlens {

void* find_symbol(const char* library, const std::string& name) {
    void* handle = dlopen(library, RTLD_LAZY);
    return handle ? dlsym(handle, name.c_str()) : nullptr;
}

void* find_loaded_symbol(const char* library, const std::string& name) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    return handle ? dlsym(handle, name.c_str()) : nullptr;
}

void* module_symbol(std::string_view file, const std::string& name, std::string_view what) {
    if (void* symbol = find_symbol(beside_this_program(file).c_str(), name)) return symbol;
    throw Incomplete("The {} cannot be loaded: {}", what, dlerror());
}

}  // namespace passlens
