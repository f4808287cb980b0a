#pragma once

#include <string>

namespace passlens {

/// If a compiler's or linker's first error comes from a part of the toolkit that we lack: a sentence that names it.
std::string cuda_lack_behind(const std::string& errors);

}  // namespace passlens
