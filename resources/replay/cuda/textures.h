// Texture objects, and the texture references of CUDA 11 and older.
#pragma once

#include "texture_kinds.h"

#ifdef __REPLAY_HOST_CODE
#define __TEXTURE_SETTINGS : textureReference
#else
#define __TEXTURE_SETTINGS
#endif
template <typename _T, int _Shape = 1, cudaTextureReadMode _Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture __TEXTURE_SETTINGS {};

// How a texel of a number or a vector is put together from its channels.
template <typename _T, bool = __is_class(_T)>
struct __texel {
    static constexpr int as = __is_floating_point(_T) ? __AS_FLOAT : __AS_INTEGER, channels = 1;
    static __device__ _T get(int channel = 0) {
        return as == __AS_FLOAT ? _T(__builtin_bit_cast(float, __replay_texel(channel))) : _T(__replay_texel(channel));
    }
};
template <typename _T>
struct __texel<_T, true> {
    typedef __texel<decltype(_T::x)> __part;
    static constexpr int as = __part::as, channels = sizeof(_T) / sizeof(_T::x);
    static __device__ _T get() {
        if constexpr (channels == 1) return {__part::get(0)};
        else if constexpr (channels == 2) return {__part::get(0), __part::get(1)};
        else return {__part::get(0), __part::get(1), __part::get(2), __part::get(3)};
    }
};

template <typename _T>
__DEVICE _T __fetch(cudaTextureObject_t image, int sampler, double x, double y, double z, int as = __texel<_T>::as) {
    __replay_read_image(image, sampler, x, y, z, as);
    return __texel<_T>::get();
}

// A texture reference stands at the address of the buffer of its name.
template <typename _T, int _Shape, cudaTextureReadMode _Mode>
__DEVICE auto __fetch_from(const texture<_T, _Shape, _Mode>& reference, int sampler, double x, double y, double z) {
    const unsigned long image = (unsigned long)&reference;
    if constexpr (_Mode == cudaReadModeElementType) return __fetch<_T>(image, sampler, x, y, z);
    else if constexpr (__texel<_T>::channels == 1) return __fetch<float>(image, sampler, x, y, z, __AS_NORMALIZED);
    else if constexpr (__texel<_T>::channels == 2) return __fetch<float2>(image, sampler, x, y, z, __AS_NORMALIZED);
    else return __fetch<float4>(image, sampler, x, y, z, __AS_NORMALIZED);
}

#define __FETCH(name, arguments, ...)                                                                               \
    template <typename _T> __DEVICE _T name(cudaTextureObject_t image, __VA_ARGS__) { return __fetch<_T>(image, __LIST arguments); } \
    template <typename _T> __DEVICE void name(_T* to, cudaTextureObject_t image, __VA_ARGS__) { *to = __fetch<_T>(image, __LIST arguments); } \
    template <typename _T, int _Shape, cudaTextureReadMode _Mode>                                                   \
    __DEVICE auto name(const texture<_T, _Shape, _Mode>& reference, __VA_ARGS__) { return __fetch_from(reference, __LIST arguments); }
__FETCH(tex1Dfetch, (__LINEAR_FETCH, x, 0, 0), int x)
__FETCH(tex1D, (__OWN_SAMPLER, x, 0.5, 0), float x)
__FETCH(tex2D, (__OWN_SAMPLER, x, y, 0), float x, float y)
__FETCH(tex3D, (__OWN_VOLUME_SAMPLER, x, y, z), float x, float y, float z)
__FETCH(tex1DLayered, (__OWN_SAMPLER, x, 0.5, layer), float x, int layer)
__FETCH(tex2DLayered, (__OWN_SAMPLER, x, y, layer), float x, float y, int layer)
