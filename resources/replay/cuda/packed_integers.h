// The SIMD intrinsics, which treat a word as two 16-bit or four 8-bit numbers, and their neighbours.
#pragma once

template <typename _Part> __DEVICE int __part_of(unsigned word, int index) { return _Part(word >> 8 * sizeof(_Part) * index); }

template <typename _Part, typename _Function> __DEVICE unsigned __each_part(_Function function, unsigned x, unsigned y, unsigned z = 0) {
    unsigned word = 0;
    for (int index = 0; index < 4 / sizeof(_Part); ++index) {
        const typename __word<sizeof(_Part)>::type part =
            function(__part_of<_Part>(x, index), __part_of<_Part>(y, index), __part_of<_Part>(z, index));
        word |= unsigned(part) << 8 * sizeof(_Part) * index;
    }
    return word;
}

template <typename _Part> __DEVICE int __saturate(int value) {
    constexpr int values = 1 << 8 * sizeof(_Part), lowest = __is_signed(_Part) ? -values / 2 : 0;
    return min(max(value, lowest), lowest + values - 1);
}

template <typename _Part> __DEVICE unsigned __sum_of_differences(unsigned x, unsigned y) {
    unsigned sum = 0;
    for (int index = 0; index < 4 / sizeof(_Part); ++index) sum += abs(__part_of<_Part>(x, index) - __part_of<_Part>(y, index));
    return sum;
}

// `value` is of the parts a and b.
#define __PACKED(name, part, value) \
    __TWO(unsigned, name, __each_part<part>([](int a, int b, int) { return value; }, x, y))
#define __COMPARISON(name, suffix, part, test) \
    __PACKED(__vcmp##name##suffix, part, -(a test b)) __PACKED(__vset##name##suffix, part, a test b)
#define __PACKED_BY_SIGN(sign, count, part)                                                                             \
    __PACKED(__vadd##sign##s##count, part, __saturate<part>(a + b)) __PACKED(__vsub##sign##s##count, part, __saturate<part>(a - b)) \
    __PACKED(__vmin##sign##count, part, min(a, b)) __PACKED(__vmax##sign##count, part, max(a, b))                       \
    __PACKED(__vabsdiff##sign##count, part, abs(a - b)) __PACKED(__vavg##sign##count, part, (a + b + (a + b >= 0)) >> 1) \
    __COMPARISON(lt, sign##count, part, <) __COMPARISON(le, sign##count, part, <=)                                      \
    __COMPARISON(gt, sign##count, part, >) __COMPARISON(ge, sign##count, part, >=)                                      \
    __TWO(unsigned, __vsad##sign##count, __sum_of_differences<part>(x, y))
#define __PACKED_BY_COUNT(count, part)                                                                          \
    __PACKED_BY_SIGN(s, count, signed part) __PACKED_BY_SIGN(u, count, unsigned part)                           \
    __PACKED(__vadd##count, unsigned part, a + b) __PACKED(__vsub##count, unsigned part, a - b)                 \
    __PACKED(__vhaddu##count, unsigned part, (a + b) >> 1)                                                      \
    __COMPARISON(eq, count, unsigned part, ==) __COMPARISON(ne, count, unsigned part, !=)                       \
    __ONE(unsigned, __vneg##count, unsigned, __vsub##count(0, x)) __ONE(unsigned, __vnegss##count, unsigned, __vsubss##count(0, x)) \
    __ONE(unsigned, __vabs##count, unsigned, __vabsdiffs##count(x, 0))                                          \
    __ONE(unsigned, __vabsss##count, unsigned, __vmaxs##count(x, __vnegss##count(x)))
__PACKED_BY_COUNT(2, short)
__PACKED_BY_COUNT(4, char)

// For dynamic programming. `pick` and `add` work on the whole word, and `relu` makes negative parts 0.
#define __PICKS(which, suffix, type, pick, add, relu, ending)                                                         \
    __DEVICE type __vi##which##3_##suffix##ending(type x, type y, type z) { return relu(pick(pick(x, y), z), 0); }    \
    __DEVICE type __viadd##which##_##suffix##ending(type x, type y, type z) { return relu(pick(add(x, y), z), 0); }
#define __FIRST(x, y) x
#define __SUM(x, y) (x + y)
#define __PICKS_OF(which, test)                                                                                       \
    __PICKS(which, s32, int, which, __SUM, __FIRST, ) __PICKS(which, s32, int, which, __SUM, max, _relu)              \
    __PICKS(which, u32, unsigned, which, __SUM, __FIRST, ) __PICKS(which, u16x2, unsigned, __v##which##u2, __vadd2, __FIRST, ) \
    __PICKS(which, s16x2, unsigned, __v##which##s2, __vadd2, __FIRST, )                                               \
    __PICKS(which, s16x2, unsigned, __v##which##s2, __vadd2, __vmaxs2, _relu)                                         \
    __TWO(int, __vi##which##_s32_relu, max(which(x, y), 0)) __TWO(unsigned, __vi##which##_s16x2_relu, __vmaxs2(__v##which##s2(x, y), 0)) \
    __DEVICE int __vib##which##_s32(int x, int y, bool* is_x) { return (*is_x = x test y) ? x : y; }                  \
    __DEVICE unsigned __vib##which##_u32(unsigned x, unsigned y, bool* is_x) { return (*is_x = x test y) ? x : y; }   \
    __PICK_AND_TELL(which, s) __PICK_AND_TELL(which, u)
#define __PICK_AND_TELL(which, sign)                                                                                  \
    __DEVICE unsigned __vib##which##_##sign##16x2(unsigned x, unsigned y, bool* high_is_x, bool* low_is_x) {          \
        const unsigned picked = __v##which##sign##2(x, y);                                                            \
        return *high_is_x = (picked ^ x) >> 16 == 0, *low_is_x = (picked ^ x) << 16 == 0, picked;                     \
    }
__PICKS_OF(min, <=)
__PICKS_OF(max, >=)

// The dot product of all of x's parts with as many of y's bytes, from the byte `first` on.
template <typename _Part, typename _Byte> __DEVICE unsigned __dot(unsigned x, unsigned y, int first) {
    unsigned sum = 0;
    for (int index = 0; index < 4 / sizeof(_Part); ++index) sum += __part_of<_Part>(x, index) * __part_of<_Byte>(y, first + index);
    return sum;
}
#define __DOT(name, part, vector, first)                                                                               \
    __DEVICE int name(int x, int y, int sum) { return sum + __dot<signed part, signed char>(x, y, first); }            \
    __DEVICE unsigned name(unsigned x, unsigned y, unsigned sum) { return sum + __dot<unsigned part, unsigned char>(x, y, first); } \
    __DEVICE int name(vector x, char4 y, int sum) { return name(int(__bits_of(x)), int(__bits_of(y)), sum); }          \
    __DEVICE unsigned name(u##vector x, uchar4 y, unsigned sum) { return name(unsigned(__bits_of(x)), unsigned(__bits_of(y)), sum); }
__DOT(__dp4a, char, char4, 0)
__DOT(__dp2a_lo, short, short2, 0)
__DOT(__dp2a_hi, short, short2, 2)
