#include "compile/cuda_dialect.hpp"

#include "recording/nvcc_options.hpp"

namespace passlens {

Dialect cuda_dialect(const Source& source) {
    const NvccOptions options = NvccOptions::of(source.options);
    Dialect dialect{.arguments = {"-triple",
                                  "nvptx64-nvidia-cuda",
                                  "-aux-triple",
                                  "x86_64-linux-gnu",
                                  "-target-cpu",
                                  "sm_75",
                                  "-fcuda-is-device",
                                  "-fcuda-allow-variadic-functions",
                                  "-x",
                                  "cuda",
                                  "-fdeclspec",
                                  "-fno-rtti",
                                  "-Wno-c++11-narrowing",
                                  "-Wno-register",
                                  "-Wno-error=return-type",
                                  "-Wno-builtin-macro-redefined",
                                  "-isystem",
                                  fmt::format("{}/cuda/include", prelude_folder),
                                  "-isystem",
                                  fmt::format("{}/cuda/standard", prelude_folder),
                                  "-idirafter",
                                  empty_headers_folder(),
                                  "-include",
                                  fmt::format("{}/cuda.h", prelude_folder),
                                  "-U__CUDA_ARCH__",
                                  fmt::format("-D__CUDA_ARCH__={}", options.architecture),
                                  fmt::format("-D__CUDA_ARCH_LIST__={}", options.architecture),
                                  fmt::format("-std=c++{}", std::max(options.standard, 17))},
                    .preludes = {"cuda.h",
                                 "hooks.h",
                                 "cuda/atomics.h",
                                 "cuda/device.h",
                                 "cuda/host_types.h",
                                 "cuda/include/cooperative_groups.h",
                                 "cuda/include/cooperative_groups/memcpy_async.h",
                                 "cuda/include/cooperative_groups/reduce.h",
                                 "cuda/include/cooperative_groups/scan.h",
                                 "cuda/include/cuComplex.h",
                                 "cuda/include/cublas_v2.h",
                                 "cuda/include/cublasLt.h",
                                 "cuda/include/cufft.h",
                                 "cuda/include/cufftXt.h",
                                 "cuda/include/cuda/atomic",
                                 "cuda/include/cuda/std/atomic",
                                 "cuda/include/cuda_bf16.h",
                                 "cuda/include/cuda_fp16.h",
                                 "cuda/include/math_constants.h",
                                 "cuda/intrinsics.h",
                                 "cuda/keywords.h",
                                 "cuda/library.h",
                                 "cuda/machine.h",
                                 "cuda/math.h",
                                 "cuda/packed_integers.h",
                                 "cuda/rare.h",
                                 "cuda/rare_intrinsics.h",
                                 "cuda/roundings.h",
                                 "cuda/small_floats.h",
                                 "cuda/special_math.h",
                                 "cuda/standard/assert.h",
                                 "cuda/standard/c_library.h",
                                 "cuda/standard/cassert",
                                 "cuda/standard/cpp_library.h",
                                 "cuda/standard/names.h",
                                 "cuda/surfaces.h",
                                 "cuda/textures.h",
                                 "cuda/threads.h",
                                 "cuda/vectors.h",
                                 "cuda/warps.h"}};
    // The prelude needs C++17, so an older standard shows only in its macro.
    if (options.standard < 17)
        dialect.arguments.insert(
            dialect.arguments.end(),
            {"-U__cplusplus", options.standard == 11 ? "-D__cplusplus=201103L" : "-D__cplusplus=201402L"});
    dialect.arguments.insert(dialect.arguments.end(), options.for_clang.begin(), options.for_clang.end());
    return dialect;
}

}  // namespace passlens
