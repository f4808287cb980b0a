#pragma once

#include "opencl_layer/capture.hpp"

namespace passlens::layer {

/// Works out why a call was refused. Empty if it cannot tell.
using Reason = std::function<std::string()>;

/// Reports an error as the host's fault, unless it only follows from an earlier one. Returns it.
cl_int checked(const char* call, cl_int error, const Reason& reason = {});

/// Makes an object with one of the driver's functions whose last parameter takes the error.
auto checked_creation(const char* call, cl_int* error_out, const Reason& reason, auto create, auto... arguments) {
    cl_int error = CL_SUCCESS;
    const auto made = create(arguments..., &error);
    checked(call, error, reason);
    if (error_out) *error_out = error;
    return made;
}

/// Why some bytes are not all inside a buffer or an image, if they are not.
std::string reason_outside(const MemoryObject& memory, const Block& block);

}  // namespace passlens::layer
