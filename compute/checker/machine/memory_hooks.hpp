#pragma once

#include <map>
#include <string>

namespace passlens {

/// Those that the checks of addresses call, and the program that follows doubts.
std::map<std::string, void*> memory_hooks();

}  // namespace passlens
