#pragma once

#include <map>
#include <string>

namespace passlens {

/// The hooks that only OpenCL C's built-in functions call, by their names in resources/replay/hooks.h.
std::map<std::string, void*> opencl_hooks();

}  // namespace passlens
