// Floats of 16 bits: half and half2.
#pragma once

#include "../small_floats.h"

__API float __widen_half(unsigned short bits) { return __builtin_bit_cast(_Float16, bits); }
template <typename _T> __API unsigned short __narrow_to_half(_T value) { return __builtin_bit_cast(unsigned short, _Float16(value)); }

__SMALL_TYPES(__half, __half2, __widen_half, __narrow_to_half)
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;

template <> struct __type_of<__half> { enum { value = __F16 }; };
__DEVICE __half atomicAdd(__half* at, __half value) { return __update(at, __ADD, value, __DEVICE_SCOPE); }

__SMALL_OPERATORS(__half, __half2)
__SMALL_FUNCTIONS(__half, __half2)
__SMALL_CONVERSIONS(__half, __half2, half)

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
