#include "programs/cuda_lacks.hpp"

#include <regex>

#include <fmt/format.h>

namespace passlens {
namespace {

/// Patterns of a name or header in an error, and what it is part of.
constexpr std::pair<const char*, const char*> lacked_parts[] = {
    {"thrust", "Thrust"},
    {"cub\\b", "CUB"},
    {"cublas|CUBLAS", "cuBLAS"},
    {"cufft|CUFFT", "cuFFT"},
    {"curand|CURAND", "cuRAND"},
    {"cusparse", "cuSPARSE"},
    {"cusolver", "cuSOLVER"},
    {"cudnn", "cuDNN"},
    {"cutlass|cute/", "CUTLASS"},
    {"[nN]pp", "NPP"},
    {"nvrtc", "NVRTC"},
    {"nvjpeg", "nvJPEG"},
    {"nccl", "NCCL"},
    {"nvtx|nvToolsExt", "NVTX"},
    {"mma\\.h|nvcuda|wmma", "wmma, for tensor cores"},
    {"cuda_gl_interop|cudaGraphics|cudaGL", "CUDA's sharing with OpenGL"},
    {"cuda(Graph|\\w+Capture)", "CUDA's graphs"},
    {"cuda/|cuda'|cuda_\\w+\\.h|cooperative_groups/", "all of CUDA's C++ library"},
    {"cuda[A-Z]|surface'", "all of CUDA's runtime API"},
    {"cu[A-Z]|CU[a-z_]|CUDA_(SUCCESS|ERROR)", "CUDA's driver API"}};

}  // namespace

std::string cuda_lack_behind(const std::string& errors) {
    const std::regex missing(
        "undeclared identifier|unknown type name|file not found|no (template|member|type) named|undefined reference");
    const size_t at = std::min(errors.find("error: "), errors.find("undefined reference"));
    if (at == std::string::npos) return {};
    const size_t start = errors.rfind('\n', at) + 1;
    const std::string line = errors.substr(start, errors.find('\n', at) - start);
    if (line.find("reference to __global__ function") != std::string::npos)
        return fmt::format("passlens does not have dynamic parallelism.\n{}", line);
    if (!std::regex_search(line, missing)) return {};
    for (const auto& [pattern, part] : lacked_parts)
        if (std::regex_search(line.substr(0, line.find("; did you mean")),
                              std::regex(fmt::format("['`]({})", pattern))))
            return fmt::format("passlens does not have {}, so it cannot build this program.\n{}", part, line);
    return {};
}

}  // namespace passlens
