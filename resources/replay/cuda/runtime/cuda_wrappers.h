// The runtime's C++ overloads.
#pragma once

#include <type_traits>

template <typename _T> cudaError_t cudaMalloc(_T** to, size_t bytes) { return cudaMalloc((void**)to, bytes); }
template <typename _T> cudaError_t cudaMallocAsync(_T** to, size_t bytes, cudaStream_t) { return cudaMalloc((void**)to, bytes); }
template <typename _T> cudaError_t cudaMallocPitch(_T** to, size_t* pitch, size_t width, size_t height) { return cudaMallocPitch((void**)to, pitch, width, height); }
template <typename _T> cudaError_t cudaMallocManaged(_T** to, size_t bytes, unsigned flags = cudaMemAttachGlobal) { return cudaMallocManaged((void**)to, bytes, flags); }
template <typename _T> cudaError_t cudaHostAlloc(_T** to, size_t bytes, unsigned flags) { return cudaHostAlloc((void**)to, bytes, flags); }
template <typename _T> cudaError_t cudaMallocHost(_T** to, size_t bytes, unsigned flags = 0) { return cudaHostAlloc((void**)to, bytes, flags); }
template <typename _T> cudaError_t cudaHostGetDevicePointer(_T** to, void* host, unsigned flags) { return cudaHostGetDevicePointer((void**)to, host, flags); }

template <typename _T>
cudaError_t cudaMemcpyToSymbol(const _T& symbol, const void* from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return cudaMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}
template <typename _T>
cudaError_t cudaMemcpyToSymbolAsync(const _T& symbol, const void* from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
    return cudaMemcpyToSymbolAsync((const void*)&symbol, from, bytes, offset, kind, stream);
}
template <typename _T>
cudaError_t cudaMemcpyFromSymbol(void* to, const _T& symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}
template <typename _T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const _T& symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
    return cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, bytes, offset, kind, stream);
}
template <typename _T> cudaError_t cudaGetSymbolAddress(void** to, const _T& symbol) { return cudaGetSymbolAddress(to, (const void*)&symbol); }
template <typename _T> cudaError_t cudaGetSymbolSize(size_t* to, const _T& symbol) { return cudaGetSymbolSize(to, (const void*)&symbol); }

inline cudaError_t cudaEventCreate(cudaEvent_t* to, unsigned flags) { return cudaEventCreateWithFlags(to, flags); }
// Hints change no result.
template <typename _T> cudaError_t cudaFuncSetCacheConfig(_T*, cudaFuncCache) { return cudaSuccess; }
inline cudaError_t cudaMemPrefetchAsync(const void*, size_t, cudaMemLocation, unsigned, cudaStream_t = 0) { return cudaSuccess; }
template <typename _Place> cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, _Place) { return cudaSuccess; }

template <typename _T> cudaError_t cudaLaunchKernel(_T* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0, cudaStream_t stream = 0) {
    return cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared, stream);
}
template <typename _T> cudaError_t cudaLaunchCooperativeKernel(_T* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0, cudaStream_t stream = 0) {
    return cudaLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, shared, stream);
}
template <typename _T> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* to, _T* kernel) { return cudaFuncGetAttributes(to, (const void*)kernel); }
template <typename _T> cudaError_t cudaFuncSetAttribute(_T* kernel, cudaFuncAttribute what, int value) { return cudaFuncSetAttribute((const void*)kernel, what, value); }
template <typename _T> cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* to, _T* kernel, int threads, size_t shared) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(to, (const void*)kernel, threads, shared);
}
template <typename _T> cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, _T* kernel, size_t shared = 0, int limit = 0) {
    cudaFuncAttributes attributes;
    int processors;
    if (const cudaError_t error = cudaFuncGetAttributes(&attributes, kernel)) return error;
    *block = limit > 0 && limit < attributes.maxThreadsPerBlock ? limit : attributes.maxThreadsPerBlock;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    const cudaError_t error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(grid, kernel, *block, shared);
    return *grid *= processors, error;
}

template <typename _T> auto __cudaChannelOf(_T* vector) -> decltype(vector->x);
template <typename _T> typename std::enable_if<!std::is_class<_T>::value, _T>::type __cudaChannelOf(_T*);
template <typename _T> cudaChannelFormatDesc cudaCreateChannelDesc() {
    typedef decltype(__cudaChannelOf((_T*)0)) _Channel;
    const int bits = 8 * sizeof(_Channel), count = sizeof(_T) / sizeof(_Channel);
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
            !std::is_integral<_Channel>::value ? cudaChannelFormatKindFloat
            : std::is_signed<_Channel>::value  ? cudaChannelFormatKindSigned
                                               : cudaChannelFormatKindUnsigned};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf() { return {16, 0, 0, 0, cudaChannelFormatKindFloat}; }

#ifdef __CUDA__
#define __WITH_TEXTURE template <typename _T, int _Shape, cudaTextureReadMode _Mode> cudaError_t
#define __TEXTURE const texture<_T, _Shape, _Mode>& reference
__WITH_TEXTURE cudaBindTexture(size_t* offset, __TEXTURE, const void* at, const cudaChannelFormatDesc& format, size_t bytes = ~0U) {
    return cudaBindTexture(offset, &reference, at, &format, bytes);
}
__WITH_TEXTURE cudaBindTexture(size_t* offset, __TEXTURE, const void* at, size_t bytes = ~0U) {
    return cudaBindTexture(offset, reference, at, cudaCreateChannelDesc<_T>(), bytes);
}
__WITH_TEXTURE cudaBindTexture2D(size_t* offset, __TEXTURE, const void* at, const cudaChannelFormatDesc& format, size_t width, size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, &reference, at, &format, width, height, pitch);
}
__WITH_TEXTURE cudaBindTexture2D(size_t* offset, __TEXTURE, const void* at, size_t width, size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, reference, at, cudaCreateChannelDesc<_T>(), width, height, pitch);
}
__WITH_TEXTURE cudaBindTextureToArray(__TEXTURE, cudaArray_const_t array, const cudaChannelFormatDesc& format = {}) {
    return cudaBindTextureToArray(&reference, array, &format);
}
__WITH_TEXTURE cudaUnbindTexture(__TEXTURE) { return cudaUnbindTexture(&reference); }
#endif
