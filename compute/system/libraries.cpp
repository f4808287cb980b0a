#include "system/libraries.hpp"

#include <dlfcn.h>

namespace passlens {

void* find_symbol(const char* library, const std::string& name) {
    void* handle = dlopen(library, RTLD_LAZY);
    return handle ? dlsym(handle, name.c_str()) : nullptr;
}

}  // namespace passlens
