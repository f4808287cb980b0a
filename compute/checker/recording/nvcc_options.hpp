#pragma once

#include <string>
#include <vector>

namespace passlens {

/// What the build options of a CUDA file come to.
struct NvccOptions {
    int architecture = 750;  ///< As __CUDA_ARCH__ has it. CUDA 13 starts here.
    int standard = 17;
    std::vector<std::string> for_clang;  ///< Only -D, -U, -I, -w and -Werror.

    /// Drops those that change nothing in the replay, and throws InputError for any that it does not know.
    static NvccOptions of(const std::vector<std::string>& options);
};

}  // namespace passlens
