#pragma once

#include <cuda_runtime_api.h>

#include "base/errors.hpp"

namespace passlens::cuda {

/// A call fails, as it would on a GPU. The message says why; it is empty if the fault is recorded some other way.
class Refusal : public Error {
public:
    template <typename... Args>
    Refusal(cudaError_t error, fmt::format_string<Args...> text, Args&&... args)
        : Error(text, std::forward<Args>(args)...), error_(error) {}

    cudaError_t error() const { return error_; }

private:
    cudaError_t error_;
};

template <typename Value>
Value& required(Value* pointer) {
    if (!pointer) throw Refusal(cudaErrorInvalidValue, "It is given a null pointer.");
    return *pointer;
}

}  // namespace passlens::cuda
