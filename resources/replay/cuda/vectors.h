// The vector types, with CUDA's sizes and alignments.
#pragma once

#define __LIST(...) __VA_ARGS__
#ifdef __cplusplus
#define __VECTOR(name, alignment, type, fields, parameters) \
    struct alignas(alignment) name { type __LIST fields; }; \
    __API name make_##name parameters { return {__LIST fields}; }
#else
#define __VECTOR(name, alignment, type, fields, parameters) \
    typedef struct __align__(alignment) name { type __LIST fields; } name; \
    __API name make_##name parameters { return (name){__LIST fields}; }
#endif
#define __VECTOR4(name, alignment, type) __VECTOR(name, alignment, type, (x, y, z, w), (type x, type y, type z, type w))
#define __VECTORS(name, type)                                                      \
    __VECTOR(name##1, sizeof(type), type, (x), (type x))                           \
    __VECTOR(name##2, 2 * sizeof(type), type, (x, y), (type x, type y))            \
    __VECTOR(name##3, sizeof(type), type, (x, y, z), (type x, type y, type z))     \
    __VECTOR4(name##4, sizeof(type) > 4 ? 16 : 4 * sizeof(type), type)
__VECTORS(float, float)
__VECTORS(double, double)
__VECTORS(char, signed char)
__VECTORS(uchar, unsigned char)
__VECTORS(short, short)
__VECTORS(ushort, unsigned short)
__VECTORS(int, int)
__VECTORS(uint, unsigned)
__VECTORS(long, long)
__VECTORS(ulong, unsigned long)
__VECTORS(longlong, long long)
__VECTORS(ulonglong, unsigned long long)

struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __API constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    __API constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __API constexpr operator uint3() const { return {x, y, z}; }
#endif
};
