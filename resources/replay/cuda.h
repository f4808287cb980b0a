// Stands in for the CUDA toolkit's headers and the standard ones, which are all empty in the replay.
#pragma clang system_header

#define __CUDACC__ 1
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __device__
#define __forceinline__ inline
#define __noinline__
#define __grid_constant__
#define __align__(n) __attribute__((aligned(n)))
#define __launch_bounds__(...)
#define __API inline __host__ __device__

typedef unsigned long size_t, uintptr_t, uint64_t, ulong;
typedef long ptrdiff_t, intptr_t, int64_t;
typedef unsigned char uint8_t, uchar;
typedef unsigned short uint16_t, ushort;
typedef unsigned int uint32_t, uint;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;

#define NULL __null
#define UCHAR_MAX 255
#define USHRT_MAX 65535
#define UINT8_MAX 255
#define UINT16_MAX 65535
#define SHRT_MAX __SHRT_MAX__
#define INT_MAX __INT_MAX__
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 0xffffffffu
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define DBL_MAX __DBL_MAX__
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define M_PI 3.14159265358979323846
#define CUDART_PI_F 3.141592654f
#define assert(condition) ((void)0)

#define HOOK extern "C" __device__
#define wide unsigned long
#include "hooks.h"
#undef HOOK
#undef wide

// How a texel of any type is put together from its channels.
template <typename T>
struct __texel {
    static constexpr int as = T(0.5) != 0 ? __AS_FLOAT : __AS_INTEGER;
    typedef float floats;
    static __device__ T get(int channel = 0) {
        return as == __AS_FLOAT ? T(__builtin_bit_cast(float, __replay_texel(channel))) : T(__replay_texel(channel));
    }
};

#define __LIST(...) __VA_ARGS__
#define __C(T, channel) __texel<T>::get(channel)
#define __VECTOR(V, T, N, alignment, fields, parameters, channels) \
    struct alignas(alignment) V##N { T __LIST fields; };           \
    __API V##N make_##V##N parameters { return {__LIST fields}; }  \
    template <> struct __texel<V##N> {                             \
        static constexpr int as = __texel<T>::as;                  \
        typedef float##N floats;                                   \
        static __device__ V##N get() { return {__LIST channels}; } \
    };
#define __VECTORS(V, T)                                                                   \
    __VECTOR(V, T, 1, sizeof(T), (x), (T x), (__C(T, 0)))                                 \
    __VECTOR(V, T, 2, 2 * sizeof(T), (x, y), (T x, T y), (__C(T, 0), __C(T, 1)))          \
    __VECTOR(V, T, 3, sizeof(T), (x, y, z), (T x, T y, T z), (__C(T, 0), __C(T, 1), __C(T, 2))) \
    __VECTOR(V, T, 4, sizeof(T) > 4 ? 16 : 4 * sizeof(T), (x, y, z, w), (T x, T y, T z, T w), (__C(T, 0), __C(T, 1), __C(T, 2), __C(T, 3)))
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
    __API constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    __API constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
};

template <int What>
struct __index {
    __declspec(property(get = __x)) unsigned x;
    __declspec(property(get = __y)) unsigned y;
    __declspec(property(get = __z)) unsigned z;
    static __device__ unsigned __x() { return __replay_query(What, 0); }
    static __device__ unsigned __y() { return __replay_query(What, 1); }
    static __device__ unsigned __z() { return __replay_query(What, 2); }
    __device__ operator uint3() const { return {x, y, z}; }
    __device__ operator dim3() const { return {x, y, z}; }
};
static const __device__ __index<__LOCAL_ID> threadIdx;
static const __device__ __index<__GROUP_ID> blockIdx;
static const __device__ __index<__LOCAL_SIZE> blockDim;
static const __device__ __index<__GROUP_COUNT> gridDim;
constexpr int warpSize = 32;

#define __syncthreads() __replay_barrier(3)
inline __device__ void __threadfence() {}
inline __device__ void __threadfence_block() {}
inline __device__ void __threadfence_system() {}
template <typename T> __device__ T __ldg(const T* at) { return *at; }

// Declared and never defined, so that the replay names them as unsupported.
#define __WARP(name) template <typename T> __device__ T name(unsigned, T, int = 0, int = 32);
__WARP(__shfl_sync) __WARP(__shfl_up_sync) __WARP(__shfl_down_sync) __WARP(__shfl_xor_sync)
__WARP(__reduce_add_sync) __WARP(__match_any_sync)
__device__ void __syncwarp(unsigned = 0xffffffff);
__device__ unsigned __ballot_sync(unsigned, int), __activemask();
__device__ int __any_sync(unsigned, int), __all_sync(unsigned, int);
__device__ int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
__device__ long long clock64();
typedef unsigned long long cudaSurfaceObject_t;
template <typename T> __device__ void surf2Dwrite(T, cudaSurfaceObject_t, int, int, int = 0);
template <typename T> __device__ void surf2Dread(T*, cudaSurfaceObject_t, int, int, int = 0);

template <typename T> struct __same { typedef T type; };
#define __ATOMIC(name, builtin) \
    template <typename T> __device__ T name(T* at, typename __same<T>::type value) { return builtin(at, value, __ATOMIC_RELAXED); }
__ATOMIC(atomicAdd, __atomic_fetch_add) __ATOMIC(atomicSub, __atomic_fetch_sub)
__ATOMIC(atomicMin, __atomic_fetch_min) __ATOMIC(atomicMax, __atomic_fetch_max)
__ATOMIC(atomicAnd, __atomic_fetch_and) __ATOMIC(atomicOr, __atomic_fetch_or) __ATOMIC(atomicXor, __atomic_fetch_xor)
__ATOMIC(atomicExch, __atomic_exchange_n) __ATOMIC(atomicAdd_block, __atomic_fetch_add)
inline __device__ float atomicExch(float* at, float value) {
    return __builtin_bit_cast(float, atomicExch((int*)at, __builtin_bit_cast(int, value)));
}
template <typename T> __device__ T atomicCAS(T* at, typename __same<T>::type old, typename __same<T>::type value) {
    return __sync_val_compare_and_swap(at, old, value);
}
#define __COUNTER(name, next)                                                 \
    inline __device__ unsigned name(unsigned* at, unsigned last) {            \
        for (unsigned old = 0, seen;; old = seen)                             \
            if ((seen = atomicCAS(at, old, next)) == old) return old;         \
    }
__COUNTER(atomicInc, old >= last ? 0 : old + 1)
__COUNTER(atomicDec, old == 0 || old > last ? last : old - 1)

// The mathematics is libclc's, under its mangled names, so that it is the same on every machine.
#define __MATH(name, length, floats, doubles, float_codes, double_codes)     \
    __device__ float name##f floats __asm__("_Z" #length #name float_codes); \
    __device__ float name floats __asm__("_Z" #length #name float_codes);    \
    __device__ double name doubles __asm__("_Z" #length #name double_codes); \
    namespace std { using ::name; using ::name##f; }
#define __MATH1(name, length)                                                            \
    __MATH(name, length, (float), (double), "f", "d")                                    \
    template <typename T> __device__ double name(T x) { return name(double(x)); }        \
    namespace std { using ::name; }
#define __MATH2(name, length)                                                                          \
    __MATH(name, length, (float, float), (double, double), "ff", "dd")                                 \
    template <typename A, typename B> __device__ auto name(A a, B b) { return name(decltype(a + b + 0.0f)(a), decltype(a + b + 0.0f)(b)); } \
    namespace std { using ::name; }
__MATH1(sin, 3) __MATH1(cos, 3) __MATH1(tan, 3) __MATH1(asin, 4) __MATH1(acos, 4) __MATH1(atan, 4) __MATH1(sinh, 4)
__MATH1(cosh, 4) __MATH1(tanh, 4) __MATH1(exp, 3) __MATH1(exp2, 4) __MATH1(exp10, 5) __MATH1(expm1, 5) __MATH1(log, 3)
__MATH1(log2, 4) __MATH1(log10, 5) __MATH1(log1p, 5) __MATH1(sqrt, 4) __MATH1(rsqrt, 5) __MATH1(cbrt, 4) __MATH1(fabs, 4)
__MATH1(floor, 5) __MATH1(ceil, 4) __MATH1(trunc, 5) __MATH1(round, 5) __MATH1(rint, 4) __MATH1(erf, 3) __MATH1(sinpi, 5)
__MATH1(cospi, 5) __MATH2(pow, 3) __MATH2(atan2, 5) __MATH2(fmin, 4) __MATH2(fmax, 4) __MATH2(fmod, 4) __MATH2(hypot, 5)
__MATH2(copysign, 8) __MATH2(remainder, 9) __MATH2(fdim, 4)
__MATH(fma, 3, (float, float, float), (double, double, double), "fff", "ddd")

#define __ONE(result, name, T, value) inline __device__ result name(T x) { return value; }
#define __TWO(T, name, value) inline __device__ T name(T x, T y) { return value; }
#define __ROUNDINGS(result, name, T)                                             \
    __ONE(result, name##_rn, T, rint(x)) __ONE(result, name##_rz, T, trunc(x))   \
    __ONE(result, name##_rd, T, floor(x)) __ONE(result, name##_ru, T, ceil(x))
__ROUNDINGS(int, __float2int, float) __ROUNDINGS(unsigned, __float2uint, float) __ROUNDINGS(int, __double2int, double)
__ONE(float, __expf, float, expf(x)) __ONE(float, __logf, float, logf(x)) __ONE(float, __log2f, float, log2f(x))
__ONE(float, __sinf, float, sinf(x)) __ONE(float, __cosf, float, cosf(x)) __ONE(float, __fsqrt_rn, float, sqrtf(x))
__ONE(float, __frcp_rn, float, 1 / x) __ONE(float, nearbyintf, float, rintf(x)) __ONE(double, nearbyint, double, rint(x))
__ONE(long, lrintf, float, rintf(x)) __ONE(long, lroundf, float, roundf(x)) __ONE(long, lround, double, round(x))
__ONE(long, lrint, double, rint(x)) __ONE(float, __saturatef, float, fminf(fmaxf(x, 0), 1))
__ONE(float, __int2float_rn, int, x) __ONE(float, __uint2float_rn, unsigned, x)
__ONE(float, __int_as_float, int, __builtin_bit_cast(float, x)) __ONE(int, __float_as_int, float, __builtin_bit_cast(int, x))
__ONE(float, __uint_as_float, unsigned, __builtin_bit_cast(float, x))
__ONE(unsigned, __float_as_uint, float, __builtin_bit_cast(unsigned, x))
__ONE(int, __popc, unsigned, __builtin_popcount(x)) __ONE(int, __clz, int, x ? __builtin_clz(x) : 32)
__ONE(int, __ffs, int, __builtin_ffs(x)) __ONE(unsigned, __brev, unsigned, __builtin_bitreverse32(x))
__ONE(bool, isnan, double, x != x) __ONE(bool, isinf, double, __builtin_isinf(x)) __ONE(bool, isfinite, double, __builtin_isfinite(x))
__TWO(float, __powf, powf(x, y)) __TWO(float, __fdividef, x / y) __TWO(float, __fdiv_rn, x / y)
__TWO(float, __fadd_rn, x + y) __TWO(float, __fsub_rn, x - y) __TWO(float, __fmul_rn, x * y)
__TWO(int, __mul24, x * y) __TWO(unsigned, __umul24, x * y) __TWO(int, __mulhi, (long)x * y >> 32)
__TWO(unsigned, __umulhi, (unsigned long)x * y >> 32)
inline __device__ float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
inline __device__ void sincosf(float x, float* sine, float* cosine) { *sine = sinf(x), *cosine = cosf(x); }
template <typename A, typename B> __API constexpr auto min(A a, B b) { return +(b < a || a != a ? b : a); }
template <typename A, typename B> __API constexpr auto max(A a, B b) { return +(a < b || a != a ? b : a); }
template <typename T> __API constexpr auto abs(T x) { return x < 0 ? -x : +x; }
inline __device__ void* memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
inline __device__ void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }

inline __device__ void __print(double value) { __replay_print_value(__builtin_bit_cast(unsigned long, value)); }
inline __device__ void __print(float value) { __print(double(value)); }
template <typename T> __device__ void __print(T value) { __replay_print_value((unsigned long)value); }
template <typename... Values> __device__ int printf(const char* format, Values... values) {
    (__print(values), ...);
    return __replay_print((unsigned long)format);
}

namespace std {
using ::size_t, ::ptrdiff_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::int8_t, ::int16_t, ::int32_t, ::int64_t;
using ::min, ::max, ::abs, ::isnan, ::isinf, ::isfinite, ::lround, ::lrint, ::nearbyint, ::printf, ::memcpy, ::memset;
}  // namespace std
namespace cv {}

typedef unsigned long long cudaTextureObject_t;
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum { cudaTextureType1D = 1, cudaTextureType2D, cudaTextureType3D };
template <typename T, int Dimensions = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture {};

template <typename T>
__device__ T __fetch(cudaTextureObject_t image, int sampler, double x, double y, int as = __texel<T>::as) {
    __replay_read_image(image, sampler, x, y, 0, as);
    return __texel<T>::get();
}
// A texture reference stands at the address of the buffer of its name.
template <typename T, int Dimensions, cudaTextureReadMode Mode>
__device__ auto __fetch_from(const texture<T, Dimensions, Mode>& reference, int sampler, double x, double y) {
    if constexpr (Mode == cudaReadModeElementType) return __fetch<T>((unsigned long)&reference, sampler, x, y);
    else return __fetch<typename __texel<T>::floats>((unsigned long)&reference, sampler, x, y, __AS_NORMALIZED);
}
#define __FETCH(name, sampler, y, ...)                                                                                 \
    template <typename T> __device__ T name(cudaTextureObject_t image, __VA_ARGS__) { return __fetch<T>(image, sampler, x, y); } \
    template <typename T, int Dimensions, cudaTextureReadMode Mode>                                                    \
    __device__ auto name(const texture<T, Dimensions, Mode>& reference, __VA_ARGS__) { return __fetch_from(reference, sampler, x, y); }
__FETCH(tex1Dfetch, __LINEAR_FETCH, 0, int x)
__FETCH(tex1D, __OWN_SAMPLER, 0.5, float x)
__FETCH(tex2D, __OWN_SAMPLER, y, float x, float y)
