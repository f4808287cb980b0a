#pragma once

#include "cuda_runtime/runtime.hpp"

namespace passlens::cuda {

/// What stands between <<< and >>>.
struct Configuration {
    dim3 grid, block;
    size_t shared_bytes = 0;
    cudaStream_t stream = nullptr;
    bool is_cooperative = false;
};

size_t max_threads_of(const Kernel& kernel);
size_t max_dynamic_bytes_of(const Kernel& kernel);
/// Throws Refusal.
void launch(Runtime& runtime, Kernel& kernel, const Configuration& asked, void** arguments);

}  // namespace passlens::cuda
