#include "program_commands/build.hpp"

#include "programs/cuda_build.hpp"

namespace passlens {
namespace {

constexpr auto build_help = R"(Stand in for nvcc, so that a CUDA program runs with no GPU
Usage: passlens build [OPTIONS] FILES...

Options:
  -h,--help                   Print this help message and exit
  -o FILE                     The program or object to write
  -c                          Make objects, and do not link
  -I,-D,-U,-L,-l VALUE        As for nvcc; the toolkit's own folders and libraries are left out
  -arch,-gencode,-std VALUE   As for nvcc
  -Xcompiler,-Xlinker LIST    Options for Clang, which compiles the host's code, and for the linker
)";

}  // namespace

int build_command(const std::vector<std::string>& words) {
    if (words.size() == 1 && (words[0] == "--help" || words[0] == "-h"))
        fmt::print("{}", build_help);
    else if (words.size() == 1 && (words[0] == "--version" || words[0] == "-V"))
        fmt::print("passlens build, standing in for Cuda compilation tools, release 13.0, V13.0.0\n");
    else
        build_cuda(NvccCommand::of(words), {});
    return 0;
}

}  // namespace passlens
