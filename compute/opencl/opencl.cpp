#include "opencl/opencl.hpp"

#include <map>

#include "base/errors.hpp"

namespace passlens {
namespace {

std::string error_name(cl_int code) {
#define NAMED(code) \
    { code, #code }
    static const std::map<cl_int, const char*> names{
        NAMED(CL_DEVICE_NOT_AVAILABLE),
        NAMED(CL_COMPILER_NOT_AVAILABLE),
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
        NAMED(CL_OUT_OF_RESOURCES),
        NAMED(CL_OUT_OF_HOST_MEMORY),
        NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
        NAMED(CL_BUILD_PROGRAM_FAILURE),
        NAMED(CL_INVALID_VALUE),
        NAMED(CL_INVALID_COMMAND_QUEUE),
        NAMED(CL_INVALID_MEM_OBJECT),
        NAMED(CL_INVALID_IMAGE_SIZE),
        NAMED(CL_INVALID_BUILD_OPTIONS),
        NAMED(CL_INVALID_KERNEL_NAME),
        NAMED(CL_INVALID_ARG_VALUE),
        NAMED(CL_INVALID_ARG_SIZE),
        NAMED(CL_INVALID_WORK_GROUP_SIZE),
        NAMED(CL_INVALID_WORK_ITEM_SIZE),
        NAMED(CL_INVALID_OPERATION),
        NAMED(CL_INVALID_GL_OBJECT),
        NAMED(CL_INVALID_BUFFER_SIZE),
        NAMED(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR),
    };
#undef NAMED
    return names.contains(code) ? names.at(code) : fmt::format("error {}", code);
}

}  // namespace

void throw_device_failure(const cl::Error& error) {
    const bool memory = error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY;
    throw Incomplete("The device {} ({} gave {}). Try {}another device.", memory ? "ran out of memory" : "failed",
                     error.what(), error_name(error.err()), memory ? "a smaller image or " : "");
}

}  // namespace passlens
