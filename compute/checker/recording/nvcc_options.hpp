#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace passlens {

/// Marks a file of a whole program that was built for linking its device code.
constexpr std::string_view relocatable_option = "-rdc=true";
/// Our own, before the path of another such file, whose text is among the source's headers.
constexpr std::string_view linked_file_option = "--linked-file=";

/// What the build options of a CUDA file come to.
struct NvccOptions {
    int architecture = 750;  ///< As __CUDA_ARCH__ has it. CUDA 13 starts here.
    int standard = 17;
    std::vector<std::string> for_clang;  ///< Only -D, -U, -I, -w and -Werror.

    /// Drops those that change nothing in the replay, and throws InputError for any that it does not know.
    static NvccOptions of(const std::vector<std::string>& options);
};

}  // namespace passlens
