// The replay's hooks, and how values and broken rules get to them.
#pragma once

#define HOOK extern "C" __device__
#define wide unsigned long
#include "../hooks.h"
#undef HOOK
#undef wide

// CUDA's own hooks. They and their numbers mirror compute/checker/machine/cuda_hooks.cpp.
enum { __GLOBAL_SPACE, __LOCAL_SPACE, __CONSTANT_SPACE, __PRIVATE_SPACE };
enum { __SURFACE_ROW_BYTES, __SURFACE_PITCH, __SURFACE_ROWS, __SURFACE_LAYERS };
extern "C" __device__ int __replay_space(unsigned long address);
extern "C" __device__ int __replay_surface_info(unsigned long surface, int what);
extern "C" __device__ unsigned long __replay_clock();

// These mirror the start of CudaRule, in compute/checker/recording/cuda_rules.hpp.
enum {
    __FAILED_ASSERT, __TRAP, __SHUFFLE_WIDTH, __EMPTY_MASK, __PRIVATE_ATOMIC, __TILE_SIZE, __UNEVEN_TILES,
    __OUTSIDE_SURFACE, __SURFACE_OFFSET
};

__DEVICE void __breach(int rule, long first = 0, long second = 0, long third = 0) {
    __replay_breach(rule, 0, first, second, third);
}

template <typename _T> struct __same { typedef _T type; };
template <bool, typename _T = void> struct __only_if {};
template <typename _T> struct __only_if<true, _T> { typedef _T type; };
// In a template's signature, these keep it to numbers or integers.
template <typename _T> struct __if_number : __only_if<__is_arithmetic(_T), _T> {};
template <typename _T> using __number = typename __if_number<_T>::type;
template <typename _T, typename _Result> struct __if_integer : __only_if<__is_integral(_T), _Result> {};
template <typename _T> struct __plain { typedef _T type; };
template <typename _T> struct __plain<volatile _T> { typedef _T type; };

template <int _Bytes> struct __word;
template <> struct __word<1> { typedef unsigned char type; };
template <> struct __word<2> { typedef unsigned short type; };
template <> struct __word<4> { typedef unsigned type; };
template <> struct __word<8> { typedef unsigned long type; };

template <typename _T> __DEVICE unsigned long __bits_of(_T value) {
    return __builtin_bit_cast(typename __word<sizeof(_T)>::type, value);
}
template <typename _T> __DEVICE _T __from_bits(unsigned long bits) {
    return __builtin_bit_cast(_T, (typename __word<sizeof(_T)>::type)bits);
}

// The hooks' number for a type. To them, all but floats and signed integers are unsigned.
template <typename _T> struct __type_of {
    enum { value = (sizeof(_T) == 1 ? __U8 : sizeof(_T) == 2 ? __U16 : sizeof(_T) == 4 ? __U32 : __U64) + __is_signed(_T) };
};
template <> struct __type_of<float> { enum { value = __F32 }; };
template <> struct __type_of<double> { enum { value = __F64 }; };
