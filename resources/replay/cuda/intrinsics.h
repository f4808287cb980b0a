// The common intrinsics. The quick, inexact ones give the exact functions' values.
#pragma once

#define __TO_INTEGER(result, name, type)                                             \
    __ONE(result, name##_rn, type, rint(x)) __ONE(result, name##_rz, type, trunc(x)) \
    __ONE(result, name##_rd, type, floor(x)) __ONE(result, name##_ru, type, ceil(x))
__TO_INTEGER(int, __float2int, float) __TO_INTEGER(unsigned, __float2uint, float)
__ONE(float, __int_as_float, int, __builtin_bit_cast(float, x)) __ONE(int, __float_as_int, float, __builtin_bit_cast(int, x))
__ONE(float, __uint_as_float, unsigned, __builtin_bit_cast(float, x))
__ONE(unsigned, __float_as_uint, float, __builtin_bit_cast(unsigned, x))

__ONE(float, __expf, float, expf(x)) __ONE(float, __logf, float, logf(x)) __ONE(float, __log2f, float, log2f(x))
__ONE(float, __sinf, float, sinf(x)) __ONE(float, __cosf, float, cosf(x))
__ONE(float, __saturatef, float, fminf(fmaxf(x, 0), 1))
__TWO(float, __powf, powf(x, y)) __TWO(float, __fdividef, x / y)

__ONE(int, __popc, unsigned, __builtin_popcount(x)) __ONE(int, __clz, int, x ? __builtin_clz(x) : 32)
__ONE(int, __ffs, int, __builtin_ffs(x)) __ONE(unsigned, __brev, unsigned, __builtin_bitreverse32(x))
__TWO(int, __mul24, (x << 8 >> 8) * (y << 8 >> 8)) __TWO(unsigned, __umul24, (x & 0xffffff) * (y & 0xffffff))

template <typename _T> __DEVICE _T __ldg(const _T* at) { return *at; }
