#ifndef PASSLENS_OPENCL_OPENCL_HPP  // Not #pragma once, since this header is precompiled.
#define PASSLENS_OPENCL_OPENCL_HPP

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

namespace passlens {

/// Throws Incomplete, with the call, the error's name and a remedy.
[[noreturn]] void throw_device_failure(const cl::Error& error);

/// Runs OpenCL work so that a failure reaches the user as a sentence.
template <typename Work>
decltype(auto) on_device(const Work& work) {
    try {
        return work();
    } catch (const cl::Error& error) {
        throw_device_failure(error);
    }
}

}  // namespace passlens

#endif
