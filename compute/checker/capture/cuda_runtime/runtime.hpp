#pragma once

#include <mutex>
#include <utility>

#include "cuda_runtime/modules.hpp"
#include "cuda_runtime/textures.hpp"

namespace passlens::cuda {

/// All that a process knows of its device.
struct Runtime {
    std::recursive_mutex mutex;
    Gpu gpu;
    Streams streams{gpu};
    HostMemory memory{gpu, streams};
    Modules modules{gpu, memory};
    Textures textures{gpu, memory};
    std::map<cudaEvent_t, Event> events;
    uintptr_t event_count = 0;
    std::string printed;               ///< By kernels. A GPU hands it over when the host waits.
    cudaError_t broken = cudaSuccess;  ///< Once a kernel has crashed, every call gives this.

    /// After the host has waited. Throws Refusal if a kernel has crashed.
    void hear_from_device();
};

/// Runs one of the API's functions: alone, with the host's pages open, and with exceptions turned into errors.
cudaError_t call(const char* name, const std::function<void(Runtime&)>& work);

/// The name of the variable into which the present call allocates.
std::string take_name(std::string_view otherwise);

}  // namespace passlens::cuda
