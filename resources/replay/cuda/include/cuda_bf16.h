// bfloat16, which is the upper half of a float, and its pair.
#pragma once

#include "cuda_fp16.h"

__API float __widen_bfloat(unsigned short bits) { return __builtin_bit_cast(float, unsigned(bits) << 16); }
__API unsigned short __narrow_to_bfloat(double value) {
    const float near = value;
    const unsigned bits = __builtin_bit_cast(unsigned, near);
    // What the float has lost decides a tie. If that is nothing, the even neighbour wins.
    const bool is_up = near == value ? bits >> 16 & 1 : __builtin_fabs(value) > __builtin_fabs(near);
    return value != value ? 0x7fff : (bits + 0x7fff + is_up) >> 16;
}

__SMALL_TYPES(__nv_bfloat16, __nv_bfloat162, __widen_bfloat, __narrow_to_bfloat)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__SMALL_OPERATORS(__nv_bfloat16, __nv_bfloat162)

__DEVICE __nv_bfloat16 atomicAdd(__nv_bfloat16* at, __nv_bfloat16 value) {
    for (__nv_bfloat16 guess = 0, seen;; guess = seen) {
        seen = __update(at, __SWAP_IF_EQUAL, guess + value, __DEVICE_SCOPE, guess.__x);
        if (seen.__x == guess.__x) return seen;
    }
}

__SMALL_FUNCTIONS(__nv_bfloat16, __nv_bfloat162)
__SMALL_CONVERSIONS(__nv_bfloat16, __nv_bfloat162, bfloat16)

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
