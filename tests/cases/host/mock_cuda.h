// As much of CUDA's runtime as generated host code calls, on the host. Threads run one after another. A call that the
// real runtime would refuse, or that leaves an allocation, makes cudaGetLastError fail; so does a leak.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <tuple>
#include <vector>

#define __global__
#define __device__
#define __constant__

struct dim3 {
    unsigned x, y, z;
    dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
struct int3 { int x, y, z; };
inline int3 make_int3(int x, int y, int z) { return {x, y, z}; }
inline dim3 threadIdx, blockIdx, blockDim;

enum cudaError_t { cudaSuccess, cudaErrorInvalidValue };
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice };
enum cudaChannelFormatKind { cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned, cudaChannelFormatKindFloat };
enum cudaTextureAddressMode { cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder };
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaResourceType { cudaResourceTypeArray, cudaResourceTypeLinear };
struct cudaChannelFormatDesc { int x, y, z, w; cudaChannelFormatKind f; };
struct cudaArray { size_t width, height; std::vector<unsigned char> texels; };
using cudaArray_t = cudaArray*;
using cudaTextureObject_t = unsigned long long;
struct cudaResourceDesc {
    cudaResourceType resType;
    struct {
        struct { cudaArray_t array; } array;
        struct { void* devPtr; cudaChannelFormatDesc desc; size_t sizeInBytes; } linear;
    } res;
};
struct cudaTextureDesc {
    cudaTextureAddressMode addressMode[3];
    cudaTextureFilterMode filterMode;
    cudaTextureReadMode readMode;
    int normalizedCoords;
};

namespace mock {

inline std::map<const char*, size_t> allocations;
inline int other_resources = 0;
inline cudaError_t error = cudaSuccess;

inline bool require(bool holds, const char* what) {
    if (!holds && error == cudaSuccess) std::fprintf(stderr, "mock CUDA: %s\n", what);
    if (!holds) error = cudaErrorInvalidValue;
    return holds;
}

inline bool on_device(const void* at, size_t bytes) {
    const char* first = static_cast<const char*>(at);
    return std::any_of(allocations.begin(), allocations.end(),
                       [&](auto own) { return first >= own.first && first + bytes <= own.first + own.second; });
}

inline void copy_rows(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t bytes, size_t rows) {
    for (size_t row = 0; row < rows; ++row)
        std::memcpy(static_cast<char*>(to) + row * to_pitch, static_cast<const char*>(from) + row * from_pitch, bytes);
}

/// Of one unsigned byte a texel, unfiltered.
struct Texture {
    cudaResourceDesc over;
    cudaTextureDesc how;

    template <typename T>
    T at(int x, int y) const {
        if (!require(over.resType == cudaResourceTypeArray && over.res.array.array, "tex2D needs an array")) return 0;
        require(std::is_floating_point_v<T> == (how.readMode == cudaReadModeNormalizedFloat), "the wrong read mode");
        require(how.filterMode == cudaFilterModePoint && !how.normalizedCoords, "not sampled as asked");
        const cudaArray& array = *over.res.array.array;
        const int u = std::clamp<int>(x, 0, array.width - 1), v = std::clamp<int>(y, 0, array.height - 1);
        if ((u != x && how.addressMode[0] == cudaAddressModeBorder) || (v != y && how.addressMode[1] == cudaAddressModeBorder))
            return 0;
        return array.texels[v * array.width + u] / T(std::is_floating_point_v<T> ? 255 : 1);
    }

    unsigned char fetch(size_t x) const {
        const bool fits = over.resType == cudaResourceTypeLinear && x < over.res.linear.sizeInBytes &&
                          on_device(over.res.linear.devPtr, over.res.linear.sizeInBytes);
        return require(fits, "tex1Dfetch needs linear memory") ? static_cast<unsigned char*>(over.res.linear.devPtr)[x] : 0;
    }
};

/// `kernel<<<grid, block, shared>>>(arguments)` is written `kernel * mock::Range{grid, block, shared}(arguments)`.
struct Range {
    dim3 grid, block;
    size_t shared;

    template <typename... Arguments>
    auto operator()(Arguments... arguments) const {
        return std::pair(*this, std::tuple(arguments...));
    }
};

template <typename... Parameters, typename Arguments>
void operator*(void (*kernel)(Parameters...), const std::pair<Range, Arguments>& call) {
    blockDim = call.first.block;
    for (unsigned y = 0; y < call.first.grid.y * blockDim.y; ++y)
        for (unsigned x = 0; x < call.first.grid.x * blockDim.x; ++x) {
            blockIdx = {x / blockDim.x, y / blockDim.y, 0};
            threadIdx = {x % blockDim.x, y % blockDim.y, 0};
            std::apply(kernel, call.second);
        }
}

}  // namespace mock

inline void cudaMalloc(char** at, size_t bytes) { mock::allocations[*at = new char[bytes]()] = bytes; }
inline void cudaFree(char* at) {
    if (mock::require(mock::allocations.erase(at) == 1, "freed twice")) delete[] at;
}
inline void cudaDeviceSynchronize() {}
inline cudaError_t cudaGetLastError() {
    mock::require(mock::allocations.empty() && mock::other_resources == 0, "a leak");
    return mock::error;
}

inline void cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t bytes, size_t rows,
                         cudaMemcpyKind kind) {
    if (mock::require(mock::on_device(to, (rows - 1) * to_pitch + bytes) == (kind != cudaMemcpyDeviceToHost) &&
                          mock::on_device(from, (rows - 1) * from_pitch + bytes) == (kind != cudaMemcpyHostToDevice),
                      "a copy's ends are not where its kind says"))
        mock::copy_rows(to, to_pitch, from, from_pitch, bytes, rows);
}

template <typename T>
void cudaMemcpyToSymbol(T& symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
    if (mock::require(offset + bytes <= sizeof symbol && mock::on_device(from, bytes) == (kind == cudaMemcpyDeviceToDevice),
                      "a bad copy to a symbol"))
        std::memcpy(reinterpret_cast<char*>(&symbol) + offset, from, bytes);
}

template <typename T>
void cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
    if (mock::require(offset + bytes <= sizeof symbol && mock::on_device(to, bytes) == (kind == cudaMemcpyDeviceToDevice),
                      "a bad copy from a symbol"))
        std::memcpy(to, reinterpret_cast<const char*>(&symbol) + offset, bytes);
}

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    mock::require(x == 8 && y + z + w == 0 && kind == cudaChannelFormatKindUnsigned, "not the format of a gray byte");
    return {x, y, z, w, kind};
}
inline void cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc*, size_t width, size_t height) {
    height = std::max<size_t>(height, 1);
    *array = new cudaArray{width, height, std::vector<unsigned char>(width * height)};
    ++mock::other_resources;
}
inline void cudaFreeArray(cudaArray_t array) { delete array, --mock::other_resources; }
inline void cudaMemcpy2DToArray(cudaArray_t array, size_t x, size_t y, const void* from, size_t pitch, size_t bytes,
                                size_t rows, cudaMemcpyKind kind) {
    if (mock::require(x + bytes <= array->width && y + rows <= array->height &&
                          mock::on_device(from, (rows - 1) * pitch + bytes) == (kind == cudaMemcpyDeviceToDevice),
                      "a bad copy to an array"))
        mock::copy_rows(&array->texels[y * array->width + x], array->width, from, pitch, bytes, rows);
}

inline void cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* over, const cudaTextureDesc* how, void*) {
    *object = reinterpret_cast<cudaTextureObject_t>(new mock::Texture{*over, *how});
    ++mock::other_resources;
}
inline void cudaDestroyTextureObject(cudaTextureObject_t object) {
    delete reinterpret_cast<mock::Texture*>(object), --mock::other_resources;
}
template <typename T>
T tex2D(cudaTextureObject_t object, int x, int y) { return reinterpret_cast<mock::Texture*>(object)->at<T>(x, y); }
template <typename T>
T tex1Dfetch(cudaTextureObject_t object, int x) { return reinterpret_cast<mock::Texture*>(object)->fetch(x); }

template <typename T, int Dimensions, cudaTextureReadMode Mode>
struct texture {
    cudaTextureAddressMode addressMode[3];
    cudaTextureFilterMode filterMode;
    int normalized;
    mock::Texture bound;
};
template <typename Reference>
void cudaBindTexture(size_t*, Reference& reference, void* memory, size_t bytes) {
    reference.bound = {{cudaResourceTypeLinear, {{}, {memory, {}, bytes}}}, {}};
}
template <typename T, int Dimensions, cudaTextureReadMode Mode>
void cudaBindTextureToArray(texture<T, Dimensions, Mode>& reference, cudaArray_t array) {
    reference.bound = {{cudaResourceTypeArray, {{array}, {}}},
                       {{reference.addressMode[0], reference.addressMode[1]}, reference.filterMode, Mode, reference.normalized}};
}
template <typename Reference>
void cudaUnbindTexture(Reference& reference) { reference.bound = {}; }
template <typename T, cudaTextureReadMode Mode>
T tex2D(const texture<T, 2, Mode>& reference, int x, int y) { return reference.bound.template at<T>(x, y); }
template <typename T, cudaTextureReadMode Mode>
T tex1Dfetch(const texture<T, 1, Mode>& reference, int x) { return reference.bound.fetch(x); }
