#include "compile/cuda_dialect.hpp"

namespace passlens {

Dialect cuda_dialect(const Source& source) {
    Dialect dialect{
        .arguments = {"-triple", "nvptx64-nvidia-cuda", "-aux-triple", "x86_64-linux-gnu", "-target-cpu", "sm_60",
                      "-fcuda-is-device", "-x", "cuda", "-std=c++17", "-fdeclspec", "-fno-rtti", "-Wno-c++11-narrowing",
                      "-idirafter", empty_headers_folder(), "-include", fmt::format("{}/cuda.h", prelude_folder)},
        .preludes = {"cuda.h", "hooks.h"}};
    for (const std::string& option : source.options)
        if (!option.starts_with("-cl-")) dialect.arguments.push_back(option);
    return dialect;
}

}  // namespace passlens
