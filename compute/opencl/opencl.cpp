#include "opencl/opencl.hpp"

#include "base/errors.hpp"
#include "base/opencl_errors.hpp"

namespace passlens {

void throw_device_failure(const cl::Error& error) {
    const bool memory = error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY;
    throw Incomplete("The device {} ({} gave {}). Try {}another device.", memory ? "ran out of memory" : "failed",
                     error.what(), error_name(error.err()), memory ? "a smaller image or " : "");
}

}  // namespace passlens
