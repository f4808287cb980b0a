// Stands in for the C++ headers that put the C library into std.
#pragma once

#define __IN_STD(name, length) using ::name, ::name##f;
namespace std {
using ::size_t, ::ptrdiff_t, ::uintptr_t, ::intptr_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::int8_t, ::int16_t,
    ::int32_t, ::int64_t;
using ::min, ::max, ::abs, ::isnan, ::isinf, ::isfinite, ::signbit, ::printf, ::memcpy, ::memset;
__COMMON_MATH(__IN_STD, __IN_STD)
__IN_STD(fma, ) __IN_STD(lround, ) __IN_STD(lrint, ) __IN_STD(nearbyint, )
}  // namespace std
namespace cv {}
