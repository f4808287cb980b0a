#pragma once

#include <string>
#include <vector>

#include "compile/llvm.hpp"
#include "recording/source.hpp"

namespace passlens {

/// What Clang must be told to read one source in its language.
struct Dialect {
    std::vector<std::string> arguments;  ///< With the source's own options, as far as Clang takes them.
    std::vector<std::string> preludes;   ///< Files of resources/replay, which appear in `prelude_folder`.
};

/// Has an empty file for any name. It stands for the CUDA toolkit's headers and all host headers.
inline std::string empty_headers_folder() {
    return fmt::format("{}/empty", prelude_folder);
}

}  // namespace passlens
