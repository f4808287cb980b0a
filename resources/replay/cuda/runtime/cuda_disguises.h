// The runtime's functions that are others in disguise, or only hints.
#pragma once

__CUDA_INLINE cudaError_t cudaMallocHost(void** to, size_t bytes) { return cudaHostAlloc(to, bytes, 0); }
__CUDA_INLINE cudaError_t cudaMallocAsync(void** to, size_t bytes, cudaStream_t) { return cudaMalloc(to, bytes); }
__CUDA_INLINE cudaError_t cudaMallocArray(cudaArray_t* to, const cudaChannelFormatDesc* format, size_t width, size_t height __CUDA_DEFAULT(0), unsigned flags __CUDA_DEFAULT(0)) {
    return cudaMalloc3DArray(to, format, make_cudaExtent(width, height, 0), flags);
}
__CUDA_INLINE cudaError_t cudaStreamCreate(cudaStream_t* to) { return cudaStreamCreateWithFlags(to, 0); }
__CUDA_INLINE cudaError_t cudaStreamCreateWithPriority(cudaStream_t* to, unsigned flags, int) { return cudaStreamCreateWithFlags(to, flags); }
__CUDA_INLINE cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) { return least && (*least = 0), greatest && (*greatest = 0), cudaSuccess; }
__CUDA_INLINE cudaError_t cudaEventCreate(cudaEvent_t* to) { return cudaEventCreateWithFlags(to, 0); }
// Commands are over at once, and a query that says so is as good as a wait.
__CUDA_INLINE cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
__CUDA_INLINE cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }
__CUDA_INLINE cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
__CUDA_INLINE cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
__CUDA_INLINE cudaError_t cudaChooseDevice(int* to, const cudaDeviceProp*) { return cudaGetDevice(to); }
__CUDA_INLINE cudaError_t cudaRuntimeGetVersion(int* to) { return *to = CUDART_VERSION, cudaSuccess; }
__CUDA_INLINE cudaError_t cudaDriverGetVersion(int* to) { return cudaRuntimeGetVersion(to); }
__CUDA_INLINE cudaError_t cudaDeviceCanAccessPeer(int* to, int, int) { return *to = 0, cudaSuccess; }
__CUDA_INLINE cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) { return cudaDestroyTextureObject(surface); }

// Hints change no result.
__CUDA_INLINE cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }
__CUDA_INLINE cudaError_t cudaDeviceSetLimit(cudaLimit, size_t) { return cudaSuccess; }
__CUDA_INLINE cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }
__CUDA_INLINE cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }
__CUDA_INLINE cudaError_t cudaMemPrefetchAsync(const void*, size_t, int, cudaStream_t __CUDA_DEFAULT(0)) { return cudaSuccess; }
__CUDA_INLINE cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void*, size_t __CUDA_DEFAULT(0), unsigned __CUDA_DEFAULT(cudaMemAttachSingle)) { return cudaSuccess; }
__CUDA_INLINE cudaError_t cudaProfilerStart() { return cudaSuccess; }
__CUDA_INLINE cudaError_t cudaProfilerStop() { return cudaSuccess; }
