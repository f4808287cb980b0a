#include "cuda_runtime/device_model.hpp"
#include "cuda_runtime/runtime.hpp"
#include "recording/cuda_limits.hpp"
#include "recording/grid.hpp"

namespace passlens::cuda {
namespace {

void require_device(int device) {
    if (device != 0) throw Refusal(cudaErrorInvalidDevice, "It names device {}, and there is only device 0.", device);
}

cudaDeviceProp properties_of(int device, int architecture) {
    require_device(device);
    cudaDeviceProp is{"passlens replay"};
    is.major = architecture / 100;
    is.minor = architecture / 10 % 10;
    is.totalGlobalMem = device_bytes;
    is.totalConstMem = cuda_limits::constant_bytes;
    is.sharedMemPerBlock = cuda_limits::static_shared_bytes;
    is.sharedMemPerBlockOptin = is.sharedMemPerMultiprocessor = cuda_limits::shared_bytes(architecture);
    is.memPitch = INT32_MAX;
    is.textureAlignment = is.surfaceAlignment = pitch_alignment;
    is.texturePitchAlignment = texture_pitch_alignment;
    is.warpSize = warp_items;
    is.maxThreadsPerBlock = cuda_limits::block_threads;
    std::ranges::copy(cuda_limits::block_sides, is.maxThreadsDim);
    std::ranges::copy(cuda_limits::grid_sides, is.maxGridSize);
    is.multiProcessorCount = processor_count;
    is.maxThreadsPerMultiProcessor = cuda_limits::processor_threads;
    is.maxBlocksPerMultiProcessor = cuda_limits::processor_blocks;
    // The replay has none of these, so they are round numbers by which a program can divide.
    is.regsPerBlock = is.regsPerMultiprocessor = 1 << 16;
    is.clockRate = is.memoryClockRate = 1'000'000;
    is.memoryBusWidth = 256;
    is.l2CacheSize = 1 << 22;
    is.maxTexture1DLinear = 1 << 28;
    is.maxTexture1D = is.maxTexture2D[0] = is.maxTexture2D[1] = 1 << 16;
    for (const std::span<int> sides :
         std::initializer_list<std::span<int>>{is.maxTexture3D, is.maxTexture1DLayered, is.maxTexture2DLayered})
        std::ranges::fill(sides, 1 << 14);
    is.asyncEngineCount = 2;
    is.deviceOverlap = is.concurrentKernels = is.canMapHostMemory = is.unifiedAddressing = is.managedMemory =
        is.concurrentManagedAccess = is.cooperativeLaunch = is.hostRegisterSupported = is.memoryPoolsSupported = 1;
    return is;
}

}  // namespace
}  // namespace passlens::cuda

using namespace passlens::cuda;

cudaError_t cudaGetDeviceCount(int* to) {
    return call(__func__, [&](Runtime& /*runtime*/) { required(to) = 1; });
}

cudaError_t cudaGetDevice(int* to) {
    return call(__func__, [&](Runtime& /*runtime*/) { required(to) = 0; });
}

cudaError_t cudaSetDevice(int device) {
    return call(__func__, [&](Runtime& /*runtime*/) { require_device(device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* to, int device) {
    return call(__func__,
                [&](Runtime& runtime) { required(to) = properties_of(device, runtime.modules.architecture()); });
}

cudaError_t cudaDeviceGetAttribute(int* to, cudaDeviceAttr attribute, int device) {
    return call(__func__, [&](Runtime& runtime) {
        const cudaDeviceProp properties = properties_of(device, runtime.modules.architecture());
#define VALUE_OF_ATTRIBUTE(field, name, number) {number, static_cast<int>(properties.field)},
        const std::map<int, int> values{__CUDA_ATTRIBUTES(VALUE_OF_ATTRIBUTE)};
        if (!values.contains(attribute))
            throw passlens::Incomplete("The replay's device has no attribute {}.", static_cast<int>(attribute));
        required(to) = values.at(attribute);
    });
}
