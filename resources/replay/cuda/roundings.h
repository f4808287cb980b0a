// Arithmetic and conversions that name their rounding: to nearest, towards zero, down or up.
#pragma once

enum __rounding { __round_rn, __round_rz, __round_rd, __round_ru };

// Moves a result that was rounded to nearest by one step, if the rounding asks. `error` has the sign of what it lacks.
// It works on the bits of any binary float.
template <__rounding _How, typename _T> __DEVICE _T __redirect(_T nearest, double error) {
    const unsigned long bits = __bits_of(nearest);
    const bool is_negative = bits >> (8 * sizeof(_T) - 1);
    const bool falls_short = is_negative ? error < 0 : error > 0, overshoots = is_negative ? error > 0 : error < 0;
    const bool outwards = _How == (is_negative ? __round_rd : __round_ru);
    return _How == __round_rn ? nearest : __from_bits<_T>(outwards ? bits + falls_short : bits - overshoots);
}

// What the rounded sum of x and y lacks, exactly.
__DEVICE double __lost_in_sum(double x, double y, double sum) {
    if (isinf(sum)) return isfinite(x) && isfinite(y) ? -sum : 0;
    return fabs(x) > fabs(y) ? (x - sum) + y : (y - sum) + x;
}

template <__rounding _How, typename _T> __DEVICE _T __rounded_sum(double x, double y) {
    const double sum = x + y;
    const _T nearest = sum;
    if (_How == __round_rd && sum == 0) return -(-x - y);
    return __redirect<_How>(nearest, sum != nearest ? sum - nearest : __lost_in_sum(x, y, sum));
}
template <__rounding _How, typename _T> __DEVICE _T __rounded_product(_T x, _T y) {
    return __redirect<_How>(x * y, __builtin_fma(x, y, -(x * y)));
}
template <__rounding _How, typename _T> __DEVICE _T __rounded_quotient(_T x, _T y) {
    return __redirect<_How>(x / y, __builtin_fma(-(x / y), y, x) * (y < 0 ? -1 : 1));
}
template <__rounding _How, typename _T> __DEVICE _T __rounded_root(_T x) {
    const _T root = __builtin_sqrt(x);
    return __redirect<_How>(root, __builtin_fma(-root, root, x));
}
// Cut at its 16th bit, either part of a 64-bit integer fits a double.
template <__rounding _How, typename _T, typename _Integer> __DEVICE _T __rounded_integer(_Integer x) {
    const _T nearest = x;
    const _Integer low = x & 0xffff;
    return __redirect<_How>(nearest, (double((x - low) / 0x10000) * 0x10000 - nearest) + low);
}

#define __ARITHMETIC(type, letter, how)                                                         \
    __TWO(type, __##letter##add_##how, (__round_##how == __round_rn ? x + y : __rounded_sum<__round_##how, type>(x, y))) \
    __TWO(type, __##letter##sub_##how, __##letter##add_##how(x, -y))                            \
    __TWO(type, __##letter##mul_##how, __rounded_product<__round_##how>(x, y))                  \
    __TWO(type, __##letter##div_##how, __rounded_quotient<__round_##how>(x, y))                 \
    __ONE(type, __##letter##rcp_##how, type, __##letter##div_##how(1, x))                       \
    __ONE(type, __##letter##sqrt_##how, type, __rounded_root<__round_##how>(x))
#define __FROM_INTEGER(type, name, integer, how) __ONE(type, name##_##how, integer, (__rounded_integer<__round_##how, type>(x)))
#define __WITH_ROUNDING(how)                                                                                     \
    __ARITHMETIC(float, f, how) __ARITHMETIC(double, d, how)                                                     \
    __FROM_INTEGER(float, __int2float, int, how) __FROM_INTEGER(float, __uint2float, unsigned, how)              \
    __FROM_INTEGER(float, __ll2float, long long, how) __FROM_INTEGER(float, __ull2float, unsigned long long, how) \
    __FROM_INTEGER(double, __ll2double, long long, how) __FROM_INTEGER(double, __ull2double, unsigned long long, how) \
    __ONE(float, __double2float_##how, double, __redirect<__round_##how>(float(x), x - float(x)))                \
    __DEVICE float __fmaf_##how(float x, float y, float z) {                                                     \
        return __round_##how == __round_rn ? fmaf(x, y, z) : __rounded_sum<__round_##how, float>(double(x) * y, z); \
    }                                                                                                            \
    __DEVICE float __fmaf_ieee_##how(float x, float y, float z) { return __fmaf_##how(x, y, z); }
__WITH_ROUNDING(rn) __WITH_ROUNDING(rz) __WITH_ROUNDING(rd) __WITH_ROUNDING(ru)

__DEVICE double __fma_rn(double x, double y, double z) { return fma(x, y, z); }
__device__ double __fma_rz(double, double, double), __fma_rd(double, double, double), __fma_ru(double, double, double);

__ONE(double, __int2double_rn, int, x) __ONE(double, __uint2double_rn, unsigned, x)
__TO_INTEGER(int, __double2int, double) __TO_INTEGER(unsigned, __double2uint, double)
__TO_INTEGER(long long, __float2ll, float) __TO_INTEGER(unsigned long long, __float2ull, float)
__TO_INTEGER(long long, __double2ll, double) __TO_INTEGER(unsigned long long, __double2ull, double)
