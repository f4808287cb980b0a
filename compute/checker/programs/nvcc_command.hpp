#pragma once

#include "recording/nvcc_options.hpp"
#include "system/file_io.hpp"

namespace passlens {

/// What a command line of nvcc's asks for.
struct NvccCommand {
    enum class Goal : uint8_t { program, objects, device_link, archive };

    Goal goal = Goal::program;
    std::vector<fs::path> inputs;
    fs::path output;
    bool all_are_cuda = false;
    bool is_relocatable = false;  ///< Its device code may use other files'.
    bool has_stream_per_thread = false;
    NvccOptions device;
    std::vector<std::string> for_preprocessor;  ///< Each is one word, and its paths are absolute.
    std::vector<std::string> for_host, for_linker;

    /// Leaves out the toolkit's folders and libraries. Throws InputError.
    static NvccCommand of(const std::vector<std::string>& words);

    bool is_cuda(const fs::path& input) const;
    static bool is_source(const fs::path& input);
};

}  // namespace passlens
