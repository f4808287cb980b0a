// Stands in for what kernels most often take from <type_traits>, <limits>, <utility>, <algorithm> and <new>.
#pragma once

typedef struct _IO_FILE FILE;

__API void* operator new(size_t, void* place) noexcept { return place; }
__API void* operator new[](size_t, void* place) noexcept { return place; }

namespace std {
__RARE_MATH(__IN_STD, __IN_STD)
__IN_STD(ldexp, ) __IN_STD(frexp, ) __IN_STD(modf, ) __IN_STD(remquo, ) __IN_STD(ilogb, ) __IN_STD(scalbn, )
__IN_STD(llrint, ) __IN_STD(llround, )
using ::labs, ::llabs;
typedef decltype(nullptr) nullptr_t;

template <typename _T, _T _Value> struct integral_constant {
    typedef _T value_type;
    typedef integral_constant type;
    static constexpr _T value = _Value;
    constexpr operator _T() const { return _Value; }
    constexpr _T operator()() const { return _Value; }
};
template <bool _Value> using bool_constant = integral_constant<bool, _Value>;
typedef bool_constant<true> true_type;
typedef bool_constant<false> false_type;

#define __TRAIT(name)                                                    \
    template <typename _T> struct name : bool_constant<__##name(_T)> {}; \
    template <typename _T> constexpr bool name##_v = __##name(_T);
#define __RELATION(name)                                                                  \
    template <typename _A, typename _B> struct name : bool_constant<__##name(_A, _B)> {}; \
    template <typename _A, typename _B> constexpr bool name##_v = __##name(_A, _B);
__TRAIT(is_integral) __TRAIT(is_floating_point) __TRAIT(is_arithmetic) __TRAIT(is_signed) __TRAIT(is_unsigned)
__TRAIT(is_pointer) __TRAIT(is_enum) __TRAIT(is_const) __TRAIT(is_void) __TRAIT(is_trivially_copyable)
__RELATION(is_same) __RELATION(is_base_of) __RELATION(is_convertible)

template <bool _If, typename _T = void> struct enable_if : __only_if<_If, _T> {};
template <bool _If, typename _T = void> using enable_if_t = typename enable_if<_If, _T>::type;
template <bool _If, typename _A, typename _B> struct conditional : __same<_A> {};
template <typename _A, typename _B> struct conditional<false, _A, _B> : __same<_B> {};
template <bool _If, typename _A, typename _B> using conditional_t = typename conditional<_If, _A, _B>::type;
#define __REMOVER(name, pattern)                                    \
    template <typename _T> struct name : __same<_T> {};             \
    template <typename _T> struct name<pattern> : __same<_T> {};    \
    template <typename _T> using name##_t = typename name<_T>::type;
__REMOVER(remove_const, const _T) __REMOVER(remove_volatile, volatile _T) __REMOVER(remove_pointer, _T*)
__REMOVER(remove_reference, _T&)
template <typename _T> struct remove_reference<_T&&> : __same<_T> {};
template <typename _T> struct remove_cv : remove_const<remove_volatile_t<_T>> {};
template <typename _T> using remove_cv_t = typename remove_cv<_T>::type;

template <typename _T> __API constexpr remove_reference_t<_T>&& move(_T&& value) { return static_cast<remove_reference_t<_T>&&>(value); }
template <typename _T> __API constexpr _T&& forward(remove_reference_t<_T>& value) { return static_cast<_T&&>(value); }
template <typename _T> __API constexpr void swap(_T& a, _T& b) {
    _T first = move(a);
    a = move(b), b = move(first);
}
template <typename _T> __API constexpr const _T& clamp(const _T& value, const _T& low, const _T& high) {
    return value < low ? low : high < value ? high : value;
}

template <typename _T> struct numeric_limits {
    static constexpr bool is_integer = __is_integral(_T), is_signed = __is_signed(_T), has_infinity = false;
    static constexpr int digits = 8 * sizeof(_T) - is_signed;
    static constexpr _T max() { return typename __only_if<is_integer, _T>::type(~0ull >> (64 - digits)); }
    static constexpr _T min() { return is_signed ? -max() - 1 : 0; }
    static constexpr _T lowest() { return min(); }
    static constexpr _T epsilon() { return 0; }
    static constexpr _T infinity() { return 0; }
};
#define __FLOAT_LIMITS(type, prefix)                                                      \
    template <> struct numeric_limits<type> {                                             \
        static constexpr bool is_integer = false, is_signed = true, has_infinity = true;  \
        static constexpr int digits = __##prefix##_MANT_DIG__;                            \
        static constexpr type max() { return __##prefix##_MAX__; }                        \
        static constexpr type min() { return __##prefix##_MIN__; }                        \
        static constexpr type lowest() { return -max(); }                                 \
        static constexpr type epsilon() { return __##prefix##_EPSILON__; }                \
        static constexpr type infinity() { return __builtin_inf(); }                      \
        static constexpr type quiet_NaN() { return __builtin_nan(""); }                   \
    };
__FLOAT_LIMITS(float, FLT)
__FLOAT_LIMITS(double, DBL)
}  // namespace std

namespace cuda::std {
using namespace ::std;
}
