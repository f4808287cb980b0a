#pragma once

#include <map>
#include <string>

namespace passlens {

/// The functions that a compiled kernel may name. Nothing else of this process is within its reach.
const std::map<std::string, void*>& hooks();

}  // namespace passlens
