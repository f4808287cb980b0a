#include "compile/cuda_dialect.hpp"

#include "recording/cuda_headers.hpp"
#include "recording/nvcc_options.hpp"

namespace passlens {
namespace {

/// With stand-ins for the standard headers.
std::vector<std::string> for_kernels_alone(int standard) {
    std::vector<std::string> arguments{"-fdeclspec",
                                       "-fno-rtti",
                                       "-idirafter",
                                       empty_headers_folder(),
                                       "-Wno-c++11-narrowing",
                                       "-Wno-register",
                                       "-Wno-error=return-type",
                                       "-isystem",
                                       fmt::format("{}/cuda/include", prelude_folder),
                                       "-isystem",
                                       fmt::format("{}/cuda/standard", prelude_folder),
                                       "-include",
                                       fmt::format("{}/cuda.h", prelude_folder),
                                       fmt::format("-std=c++{}", std::max(standard, 17))};
    // The prelude needs C++17, so an older standard shows only in its macro.
    if (standard < 17)
        arguments.insert(arguments.end(),
                         {"-U__cplusplus", standard == 11 ? "-D__cplusplus=201103L" : "-D__cplusplus=201402L"});
    return arguments;
}

/// As Clang's driver would have it, when it listed the headers that the source carries.
std::vector<std::string> beside_host_code(int standard) {
    std::vector<std::string> arguments = whole_program_arguments(prelude_folder, standard);
    arguments.insert(arguments.end(), {"-aux-target-cpu", "x86-64", "-fgnuc-version=4.2.1", "-fcxx-exceptions",
                                       "-fexceptions", "-fdeprecated-macro", "-target-sdk-version=11.0", "-isystem",
                                       std::string(CLANG_HEADERS) + "/cuda_wrappers", "-isystem", CLANG_HEADERS,
                                       "-include", fmt::format("{}/cuda/runtime/cuda_runtime.h", prelude_folder)});
    return arguments;
}

}  // namespace

Dialect cuda_dialect(const Source& source) {
    const NvccOptions options = NvccOptions::of(source.options);
    Dialect dialect{source.has_host_code ? beside_host_code(options.standard) : for_kernels_alone(options.standard),
                    cuda_headers()};
    dialect.arguments.insert(
        dialect.arguments.end(),
        {"-triple", "nvptx64-nvidia-cuda", "-aux-triple", "x86_64-linux-gnu", "-target-cpu", "sm_75",
         "-fcuda-is-device", "-fcuda-allow-variadic-functions", "-x", "cuda", "-Wno-builtin-macro-redefined",
         "-U__CUDA_ARCH__", fmt::format("-D__CUDA_ARCH__={}", options.architecture),
         fmt::format("-D__CUDA_ARCH_LIST__={}", options.architecture)});
    dialect.arguments.insert(dialect.arguments.end(), options.for_clang.begin(), options.for_clang.end());
    return dialect;
}

}  // namespace passlens
