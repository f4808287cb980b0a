// The rest of the mathematics.
#pragma once

#define __RARE_MATH(one, two) \
    one(asinh, 5) one(acosh, 5) one(atanh, 5) one(erfc, 4) one(lgamma, 6) one(tgamma, 6) one(logb, 4) two(nextafter, 9)
__RARE_MATH(__MATH1, __MATH2)
__MATH(ldexp, 5, (float, int), (double, int), "fi", "di")
__MATH(frexp, 5, (float, int*), (double, int*), "fPi", "dPi")
__MATH(modf, 4, (float, float*), (double, double*), "fPf", "dPd")
__MATH(remquo, 6, (float, float, int*), (double, double, int*), "ffPi", "ddPi")
__device__ int ilogbf(float) __asm__("_Z5ilogbf"), ilogb(float) __asm__("_Z5ilogbf"), ilogb(double) __asm__("_Z5ilogbd");

#define __LONG_LONG(real) long long
#define __OF_XY(real) (real x, real y)
#define __OF_XYZ(real) (real x, real y, real z)
#define __OF_XYZW(real) (real x, real y, real z, real w)
#define __OF_X_AND_POWER(real) (real x, long power)
#define __OF_LIST(real) (int count, const real* values)
__BOTH(__LONG_LONG, llrint, __OF_X, return rint(x))
__BOTH(__LONG_LONG, llround, __OF_X, return round(x))
__BOTH(__REAL, scalbn, __OF_X_AND_POWER, return ldexp(x, int(max(min(power, 9999), -9999))))
__BOTH(__REAL, scalbln, __OF_X_AND_POWER, return scalbn(x, power))
__BOTH(__NOTHING, sincospi, __OF_X_TO_TWO, *sine = sinpi(x), *cosine = cospi(x))
__BOTH(__REAL, fdivide, __OF_XY, return x / y)
__BOTH(__REAL, rcbrt, __OF_X, return 1 / cbrt(x))
__BOTH(__REAL, rhypot, __OF_XY, return 1 / hypot(x, y))
__BOTH(__REAL, norm3d, __OF_XYZ, return hypot(hypot(x, y), z))
__BOTH(__REAL, rnorm3d, __OF_XYZ, return 1 / norm3d(x, y, z))
__BOTH(__REAL, norm4d, __OF_XYZW, return hypot(hypot(x, y), hypot(z, w)))
__BOTH(__REAL, rnorm4d, __OF_XYZW, return 1 / norm4d(x, y, z, w))
__BOTH(__REAL, norm, __OF_LIST, double length = 0; while (count-- > 0) length = hypot(length, double(values[count])); return length)
__BOTH(__REAL, rnorm, __OF_LIST, return 1 / norm(count, values))
__BOTH(__REAL, normcdf, __OF_X, return erfc(x * -0.70710678118654752440) / 2)
__DEVICE float nanf(const char*) { return __builtin_nanf(""); }
__DEVICE double nan(const char*) { return __builtin_nan(""); }

// Where a falling function takes a value, by halving an interval until doubles cannot.
template <typename _Function> __DEVICE double __solve(_Function falling, double value, double low, double high) {
    for (double middle; middle = (low + high) / 2, low < middle && middle < high;) (falling(middle) > value ? low : high) = middle;
    return high;
}
__DEVICE double __inverse_erfc(double x) {
    if (!(x > 0 && x < 2)) return x == 0 ? __builtin_inf() : x == 2 ? -__builtin_inf() : __builtin_nan("");
    if (x == 1) return 0;
    const double size = __solve([](double at) { return erfc(at); }, x < 1 ? x : 2 - x, 0, 28);
    return x < 1 ? size : -size;
}
__DEVICE double __inverse_erf(double x) {
    if (x == 0) return x;
    return copysign(fabs(x) < 0.5 ? __solve([](double at) { return -erf(at); }, -fabs(x), 0, 1) : __inverse_erfc(1 - fabs(x)), x);
}
__BOTH(__REAL, erfcinv, __OF_X, return __inverse_erfc(x))
__BOTH(__REAL, erfinv, __OF_X, return __inverse_erf(x))
__BOTH(__REAL, normcdfinv, __OF_X, return -1.41421356237309504880 * __inverse_erfc(2.0 * x))

#define __LACKED_MATH(name, ...)                                                \
    __device__ float name##f(__VA_ARGS__ float) __LACKS("the function " #name "f"); \
    __device__ double name(__VA_ARGS__ double) __LACKS("the function " #name);
__LACKED_MATH(erfcx) __LACKED_MATH(cyl_bessel_i0) __LACKED_MATH(cyl_bessel_i1) __LACKED_MATH(j0) __LACKED_MATH(j1)
__LACKED_MATH(y0) __LACKED_MATH(y1) __LACKED_MATH(jn, int, ) __LACKED_MATH(yn, int, )

__ONE(float, __exp10f, float, exp10f(x)) __ONE(float, __log10f, float, log10f(x)) __ONE(float, __tanf, float, tanf(x))
__ONE(float, __tanhf, float, tanhf(x)) __ONE(float, __frsqrt_rn, float, 1 / __builtin_sqrt(x))
__DEVICE void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__ONE(int, __isnanf, float, isnan(x)) __ONE(int, __isinff, float, isinf(x)) __ONE(int, __finitef, float, isfinite(x))
__ONE(int, __isnan, double, isnan(x)) __ONE(int, __isinf, double, isinf(x)) __ONE(int, __finite, double, isfinite(x))
__ONE(int, __signbitf, float, signbit(x)) __ONE(int, __signbit, double, signbit(x))
__ONE(long, labs, long, abs(x)) __ONE(long long, llabs, long long, abs(x))
__TWO(unsigned, umin, min(x, y)) __TWO(long long, llmin, min(x, y)) __TWO(unsigned long long, ullmin, min(x, y))
__TWO(unsigned, umax, max(x, y)) __TWO(long long, llmax, max(x, y)) __TWO(unsigned long long, ullmax, max(x, y))
