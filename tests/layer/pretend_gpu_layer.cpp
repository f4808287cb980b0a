// An OpenCL loader layer under which every device says that it is a GPU, and a build's options and each launch are
// added to the file that CALLS_FILE names. A kernel's first launch takes FIRST_LAUNCH_SECONDS to be queued, as if the
// driver compiled it then.
#define CL_TARGET_OPENCL_VERSION 300
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>
#include <thread>

#include <CL/cl_layer.h>

namespace {

const cl_icd_dispatch* driver = nullptr;
cl_icd_dispatch pretending{};

std::ofstream calls() {
    const char* file = std::getenv("CALLS_FILE");
    return std::ofstream(file ? file : "/dev/null", std::ios::app);
}

cl_int describe(cl_device_id device, cl_device_info name, size_t room, void* out, size_t* bytes) {
    const cl_int error = driver->clGetDeviceInfo(device, name, room, out, bytes);
    if (name == CL_DEVICE_TYPE && out) *static_cast<cl_device_type*>(out) = CL_DEVICE_TYPE_GPU;
    return error;
}

template <typename... Rest>
cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options, Rest... rest) {
    calls() << "build " << (options ? options : "") << '\n';
    return driver->clBuildProgram(program, count, devices, options, rest...);
}

template <typename... Rest>
cl_int launch(cl_command_queue queue, cl_kernel kernel, Rest... rest) {
    thread_local std::set<cl_kernel> launched;
    calls() << "launch\n";
    if (const char* seconds = std::getenv("FIRST_LAUNCH_SECONDS"); seconds && launched.insert(kernel).second)
        std::this_thread::sleep_for(std::chrono::duration<double>(std::strtod(seconds, nullptr)));
    return driver->clEnqueueNDRangeKernel(queue, kernel, rest...);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetLayerInfo(cl_layer_info /*name*/, size_t /*room*/, void* out, size_t* /*bytes*/) {
    *static_cast<cl_layer_api_version*>(out) = CL_LAYER_API_VERSION_100;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* target, cl_uint* count_out, const cl_icd_dispatch** layer) {
    driver = target;
    pretending.clGetDeviceInfo = describe;
    pretending.clBuildProgram = build;
    pretending.clEnqueueNDRangeKernel = launch;
    *count_out = std::min<cl_uint>(count, sizeof pretending / sizeof(void*));
    *layer = &pretending;
    return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
