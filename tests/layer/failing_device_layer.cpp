// An OpenCL loader layer under which launches fail, while the file that FAILURE_FILE names holds an error's number.
// With REJECTED_OPTION set, so does every build that has this among its options.
#define CL_TARGET_OPENCL_VERSION 300
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include <CL/cl_layer.h>

namespace {

const cl_icd_dispatch* driver = nullptr;
cl_icd_dispatch failing{};

template <typename... Arguments>
cl_int launch_or_fail(Arguments... arguments) {
    cl_int error = CL_SUCCESS;
    if (const char* file = std::getenv("FAILURE_FILE")) std::ifstream(file) >> error;
    return error != CL_SUCCESS ? error : driver->clEnqueueNDRangeKernel(arguments...);
}

template <typename... Arguments>
cl_int build_or_fail(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                     Arguments... arguments) {
    const char* rejected = std::getenv("REJECTED_OPTION");
    const bool fails = rejected && options && std::strstr(options, rejected);
    return driver->clBuildProgram(program, count, devices, fails ? "-Dkernel=refused" : options, arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetLayerInfo(cl_layer_info /*name*/, size_t /*room*/, void* out, size_t* /*bytes*/) {
    *static_cast<cl_layer_api_version*>(out) = CL_LAYER_API_VERSION_100;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* target, cl_uint* count_out, const cl_icd_dispatch** layer) {
    driver = target;
    failing.clEnqueueNDRangeKernel = launch_or_fail;
    failing.clBuildProgram = build_or_fail;
    *count_out = std::min<cl_uint>(count, sizeof failing / sizeof(void*));
    *layer = &failing;
    return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
