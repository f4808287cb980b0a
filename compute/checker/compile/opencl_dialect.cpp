#include "compile/opencl_dialect.hpp"

namespace passlens {
namespace {

constexpr auto opencl_extensions =
    "-cl-ext=-all,+cl_khr_fp64,+cl_khr_byte_addressable_store,+cl_khr_3d_image_writes,+cl_khr_global_int32_base_"
    "atomics,"
    "+cl_khr_global_int32_extended_atomics,+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
    "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics";

}  // namespace

Dialect opencl_dialect(const Source& source) {
    Dialect dialect{
        .arguments = {"-triple", "nvptx64--nvidiacl", "-x", "cl", "-cl-std=CL1.2", opencl_extensions, "-fgnu89-inline",
                      "-finclude-default-header", "-fdeclare-opencl-builtins", "-internal-isystem", CLANG_HEADERS,
                      "-D__OPENCL_VERSION__=120", "-D__IMAGE_SUPPORT__=1", "-U__NVPTX__", "-U__PTX__"},
        .preludes = {}};
    // The -cl- options only allow a device to be less exact.
    for (const std::string& option : source.options)
        if (!option.starts_with("-cl-") || option == "-cl-single-precision-constant")
            dialect.arguments.push_back(option);
    return dialect;
}

}  // namespace passlens
