// What half and bfloat16 have in common. Both work through float, which has over twice their digits, so that rounding
// twice does no harm.
#pragma once

#include "roundings.h"

// `one` is the type and `two` its pair. `widen` and `narrow` convert bits to a float, and a double to the nearest bits.
#define __SMALL_TYPES(one, two, widen, narrow)                                                                         \
    struct alignas(2) one##_raw { unsigned short x; };                                                                 \
    struct alignas(4) two##_raw { unsigned short x, y; };                                                              \
    struct alignas(2) one {                                                                                            \
        one() = default;                                                                                               \
        __API constexpr one(one##_raw raw) : __x(raw.x) {}                                                             \
        template <typename _T, typename = __number<_T>> __API one(_T value) : __x(narrow(value)) {}                    \
        __API operator float() const { return widen(__x); }                                                            \
        __API operator float() const volatile { return widen(__x); }                                                   \
        template <typename = void> __API void operator=(one other) volatile { __x = other.__x; }                       \
        __API operator one##_raw() const { return {__x}; }                                                             \
        unsigned short __x;                                                                                            \
    };                                                                                                                 \
    struct alignas(4) two {                                                                                            \
        two() = default;                                                                                               \
        __API constexpr two(one x, one y) : x(x), y(y) {}                                                              \
        __API constexpr two(two##_raw raw) : x(one##_raw{raw.x}), y(one##_raw{raw.y}) {}                               \
        __API operator two##_raw() const { return {x.__x, y.__x}; }                                                    \
        one x, y;                                                                                                      \
    };

#define __SMALL_OPERATOR(one, two, sign)                                                   \
    __API one operator sign(one a, one b) { return float(a) sign float(b); }               \
    __API two operator sign(two a, two b) { return {a.x sign b.x, a.y sign b.y}; }         \
    __API one& operator sign##=(one& a, one b) { return a = a sign b; }                    \
    __API two& operator sign##=(two& a, two b) { return a = a sign b; }
#define __SMALL_OPERATORS(one, two)                                                                       \
    __SMALL_OPERATOR(one, two, +) __SMALL_OPERATOR(one, two, -) __SMALL_OPERATOR(one, two, *) __SMALL_OPERATOR(one, two, /) \
    __API one operator+(one a) { return a; }                                                              \
    __API two operator+(two a) { return a; }                                                              \
    __API one operator-(one a) { return one##_raw{(unsigned short)(a.__x ^ 0x8000)}; }                    \
    __API two operator-(two a) { return {-a.x, -a.y}; }                                                   \
    __API one& operator++(one& a) { return a += 1; }                                                      \
    __API one& operator--(one& a) { return a -= 1; }                                                      \
    __API one operator++(one& a, int) { const one old = a; return ++a, old; }                             \
    __API one operator--(one& a, int) { const one old = a; return --a, old; }

// Functions of one, two and three values, each with its form for pairs.
#define __SMALL1(one, two, name, pairs, value)                 \
    __DEVICE one name(one a) { const float x = a; return value; } \
    __DEVICE two pairs(two a) { return {name(a.x), name(a.y)}; }
#define __SMALL2(one, two, name, pairs, value)                                  \
    __DEVICE one name(one a, one b) { const float x = a, y = b; return value; } \
    __DEVICE two pairs(two a, two b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define __SMALL3(one, two, name, pairs, value)                                                                      \
    __DEVICE one name(one a, one b, one c) { const double x = __builtin_fma(float(a), float(b), float(c)); return value; } \
    __DEVICE two pairs(two a, two b, two c) { return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)}; }
#define __SMALL_MATH(one, two, name) __SMALL1(one, two, h##name, h2##name, name##f(x))
#define __SMALL_ARITHMETIC(one, two, name, sign)                                                                    \
    __SMALL2(one, two, __h##name, __h##name##2, x sign y) __SMALL2(one, two, __h##name##_rn, __h##name##2_rn, x sign y) \
    __SMALL2(one, two, __h##name##_sat, __h##name##2_sat, __saturatef(x sign y))
#define __SMALL_TEST(one, two, name, test)                                                                     \
    __DEVICE bool __h##name(one a, one b) { const float x = a, y = b; return test; }                           \
    __DEVICE two __h##name##2(two a, two b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; }             \
    __DEVICE bool __hb##name##2(two a, two b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }           \
    __DEVICE unsigned __h##name##2_mask(two a, two b) { return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u; }
// A name that ends in u holds for NaN too.
#define __SMALL_COMPARISON(one, two, name, sign)                                           \
    __SMALL_TEST(one, two, name, x sign y && x == x && y == y)                             \
    __SMALL_TEST(one, two, name##u, x sign y || x != x || y != y)                          \
    __API bool operator sign(one a, one b) { return float(a) sign float(b); }              \
    __API bool operator sign(two a, two b) { return a.x sign b.x && a.y sign b.y; }
#define __SMALL_FUNCTIONS(one, two)                                                                                     \
    __SMALL_ARITHMETIC(one, two, add, +) __SMALL_ARITHMETIC(one, two, sub, -) __SMALL_ARITHMETIC(one, two, mul, *)      \
    __SMALL2(one, two, __hdiv, __h2div, x / y) __SMALL1(one, two, __hneg, __hneg2, -x) __SMALL1(one, two, __habs, __habs2, fabsf(x)) \
    __SMALL2(one, two, __hmin, __hmin2, fminf(x, y)) __SMALL2(one, two, __hmin_nan, __hmin2_nan, x != x || x < y ? x : y) \
    __SMALL2(one, two, __hmax, __hmax2, fmaxf(x, y)) __SMALL2(one, two, __hmax_nan, __hmax2_nan, x != x || x > y ? x : y) \
    __SMALL3(one, two, __hfma, __hfma2, x) __SMALL3(one, two, __hfma_sat, __hfma2_sat, fmin(fmax(x, 0.0), 1.0))         \
    __SMALL3(one, two, __hfma_relu, __hfma2_relu, x < 0 ? 0 : x) __SMALL1(one, two, hrcp, h2rcp, 1 / x)                 \
    __SMALL1(one, two, htanh_approx, h2tanh_approx, tanhf(x))                                                           \
    __SMALL_MATH(one, two, sin) __SMALL_MATH(one, two, cos) __SMALL_MATH(one, two, tanh) __SMALL_MATH(one, two, exp)    \
    __SMALL_MATH(one, two, exp2) __SMALL_MATH(one, two, exp10) __SMALL_MATH(one, two, log) __SMALL_MATH(one, two, log2) \
    __SMALL_MATH(one, two, log10) __SMALL_MATH(one, two, sqrt) __SMALL_MATH(one, two, rsqrt) __SMALL_MATH(one, two, ceil) \
    __SMALL_MATH(one, two, floor) __SMALL_MATH(one, two, rint) __SMALL_MATH(one, two, trunc)                            \
    __SMALL_COMPARISON(one, two, eq, ==) __SMALL_COMPARISON(one, two, ne, !=) __SMALL_COMPARISON(one, two, lt, <)       \
    __SMALL_COMPARISON(one, two, le, <=) __SMALL_COMPARISON(one, two, gt, >) __SMALL_COMPARISON(one, two, ge, >=)       \
    __DEVICE bool __hisnan(one a) { return a != a; }                                                                    \
    __DEVICE two __hisnan2(two a) { return {__hisnan(a.x), __hisnan(a.y)}; }                                            \
    __DEVICE int __hisinf(one a) { return __builtin_isinf_sign(float(a)); }                                             \
    __DEVICE two __hcmadd(two a, two b, two c) {                                                                        \
        return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};                     \
    }                                                                                                                   \
    __DEVICE two atomicAdd(two* at, two value) { return {atomicAdd(&at->x, value.x), atomicAdd(&at->y, value.y)}; }

template <__rounding _How, typename _T> __DEVICE _T __rounded_small(double x) {
    const _T nearest = x;
    return __redirect<_How>(nearest, x - float(nearest));
}
template <typename _T> __DEVICE _T __saturated(float x) {
    constexpr float values = 256.0f * (sizeof(_T) == 1 ? 1 : 256), lowest = __is_signed(_T) ? -values / 2 : 0;
    return sizeof(_T) > 2 || x != x ? x : fminf(fmaxf(x, lowest), lowest + values - 1);
}

// `word` is what the functions' names call the type.
#define __SMALL_INTEGER(one, word, how, round, name, type)                                \
    __ONE(one, __##name##2##word##_##how, type, (__rounded_small<__round_##how, one>(x))) \
    __ONE(type, __##word##2##name##_##how, one, __saturated<type>(round(float(x))))
#define __SMALL_ROUNDING(one, word, how, round)                                                                            \
    __ONE(one, __float2##word##_##how, float, (__rounded_small<__round_##how, one>(x)))                                    \
    __SMALL_INTEGER(one, word, how, round, short, short) __SMALL_INTEGER(one, word, how, round, ushort, unsigned short)    \
    __SMALL_INTEGER(one, word, how, round, int, int) __SMALL_INTEGER(one, word, how, round, uint, unsigned)                \
    __SMALL_INTEGER(one, word, how, round, ll, long long) __SMALL_INTEGER(one, word, how, round, ull, unsigned long long)
#define __SMALL_CONVERSIONS(one, two, word)                                                                     \
    __SMALL_ROUNDING(one, word, rn, rint) __SMALL_ROUNDING(one, word, rz, trunc)                                \
    __SMALL_ROUNDING(one, word, rd, floor) __SMALL_ROUNDING(one, word, ru, ceil)                                \
    __ONE(signed char, __##word##2char_rz, one, __saturated<signed char>(x))                                    \
    __ONE(unsigned char, __##word##2uchar_rz, one, __saturated<unsigned char>(x))                               \
    __API one __float2##word(float x) { return x; }                                                             \
    __API one __double2##word(double x) { return x; }                                                           \
    __API float __##word##2float(one x) { return x; }                                                           \
    __API short __##word##_as_short(one x) { return x.__x; }                                                    \
    __API unsigned short __##word##_as_ushort(one x) { return x.__x; }                                          \
    __API one __short_as_##word(short x) { return one##_raw{(unsigned short)x}; }                               \
    __API one __ushort_as_##word(unsigned short x) { return one##_raw{x}; }                                     \
    __API two make_##word##2(one x, one y) { return {x, y}; }                                                   \
    __API two __halves2##word##2(one x, one y) { return {x, y}; }                                               \
    __API two __##word##2##word##2(one x) { return {x, x}; }                                                    \
    __API two __float2##word##2_rn(float x) { return {x, x}; }                                                  \
    __API two __floats2##word##2_rn(float x, float y) { return {x, y}; }                                        \
    __API two __float22##word##2_rn(float2 a) { return {a.x, a.y}; }                                            \
    __API float2 __##word##22float2(two a) { return {a.x, a.y}; }                                               \
    __API two __lowhigh2highlow(two a) { return {a.y, a.x}; }                                                   \
    __SMALL_PART(one, two, word, low, x) __SMALL_PART(one, two, word, high, y)
#define __SMALL_PART(one, two, word, side, member)                            \
    __API float __##side##2float(two a) { return a.member; }                  \
    __API one __##side##2##word(two a) { return a.member; }                   \
    __API two __##side##2##word##2(two a) { return {a.member, a.member}; }    \
    __API two __##side##s2##word##2(two a, two b) { return {a.member, b.member}; }
