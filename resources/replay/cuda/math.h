// The common mathematics. It is libclc's, under its mangled names, so that it is the same on every machine.
#pragma once

// What a function of floats works in for two arguments of any types: double for integers alone.
template <typename _A, typename _B> using __common = decltype(_A() + _B());
template <typename _T> struct __floating { typedef double type; };
template <> struct __floating<float> { typedef float type; };

#define __MATH(name, length, floats, doubles, float_codes, double_codes)     \
    __device__ float name##f floats __asm__("_Z" #length #name float_codes); \
    __device__ float name floats __asm__("_Z" #length #name float_codes);    \
    __device__ double name doubles __asm__("_Z" #length #name double_codes);
#define __MATH1(name, length)                         \
    __MATH(name, length, (float), (double), "f", "d") \
    template <typename _T> __DEVICE typename __if_integer<_T, double>::type name(_T x) { return name(double(x)); }
#define __MATH2(name, length)                                                                  \
    __MATH(name, length, (float, float), (double, double), "ff", "dd")                         \
    template <typename _A, typename _B, typename _R = typename __floating<__number<__common<_A, _B>>>::type> \
    __DEVICE _R name(_A x, _B y) { return name(_R(x), _R(y)); }

// Each is a name and its length.
#define __COMMON_MATH(one, two)                                                                                        \
    one(sin, 3) one(cos, 3) one(tan, 3) one(asin, 4) one(acos, 4) one(atan, 4) one(sinh, 4) one(cosh, 4) one(tanh, 4)  \
    one(exp, 3) one(exp2, 4) one(exp10, 5) one(expm1, 5) one(log, 3) one(log2, 4) one(log10, 5) one(log1p, 5)          \
    one(sqrt, 4) one(rsqrt, 5) one(cbrt, 4) one(fabs, 4) one(floor, 5) one(ceil, 4) one(trunc, 5) one(round, 5)        \
    one(rint, 4) one(erf, 3) one(sinpi, 5) one(cospi, 5) two(pow, 3) two(atan2, 5) two(fmin, 4) two(fmax, 4)           \
    two(fmod, 4) two(hypot, 5) two(copysign, 8) two(remainder, 9) two(fdim, 4)
__COMMON_MATH(__MATH1, __MATH2)

#define __ONE(result, name, type, value) __DEVICE result name(type x) { return value; }
#define __TWO(type, name, value) __DEVICE type name(type x, type y) { return value; }
// For both precisions: as name, and as namef. `real` is the precision.
#define __BOTH(result, name, parameters, ...)                                                       \
    __BOTH_AS(float, result, name##f, parameters, __VA_ARGS__) __BOTH_AS(float, result, name, parameters, __VA_ARGS__) \
    __BOTH_AS(double, result, name, parameters, __VA_ARGS__)
#define __BOTH_AS(real, result, name, parameters, ...) __DEVICE result(real) name parameters(real) { __VA_ARGS__; }
#define __REAL(real) real
#define __LONG(real) long
#define __NOTHING(real) void
#define __OF_X(real) (real x)
#define __OF_X_TO_TWO(real) (real x, real* sine, real* cosine)

__DEVICE float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
__DEVICE float fma(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
__DEVICE double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
template <typename _A, typename _B, typename _C, typename _R = typename __floating<__number<__common<__common<_A, _B>, _C>>>::type>
__DEVICE _R fma(_A x, _B y, _C z) { return fma(_R(x), _R(y), _R(z)); }

__BOTH(__REAL, nearbyint, __OF_X, return rint(x))
__BOTH(__LONG, lrint, __OF_X, return rint(x))
__BOTH(__LONG, lround, __OF_X, return round(x))
__BOTH(__NOTHING, sincos, __OF_X_TO_TWO, *sine = sin(x), *cosine = cos(x))
__ONE(bool, isnan, double, x != x) __ONE(bool, isinf, double, __builtin_isinf(x))
__ONE(bool, isfinite, double, __builtin_isfinite(x)) __ONE(bool, signbit, double, __bits_of(x) >> 63)

// The smaller of a number and NaN is the number.
// With no branch, as on a GPU, where an unwritten operand does no harm until the result is used.
#define __EXTREME(name, picks_b)                                                                              \
    template <typename _A, typename _B> __API constexpr auto name(_A a, _B b) {                               \
        typedef decltype(+(true ? a : b)) _T;                                                                 \
        if constexpr (__is_arithmetic(_T))                                                                    \
            if (!__builtin_is_constant_evaluated()) return _T(__builtin_elementwise_##name(_T(a), _T(b)));    \
        return +(picks_b || a != a ? b : a);                                                                  \
    }
__EXTREME(min, b < a)
__EXTREME(max, a < b)
template <typename _T> __API constexpr auto abs(_T x) {
    if constexpr (__is_signed(_T))
        if (!__builtin_is_constant_evaluated()) return __builtin_elementwise_abs(+x);
    return x < 0 ? -x : +x;
}
