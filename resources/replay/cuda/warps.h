// Shuffles, votes, matches and reductions among the lanes of a warp.
#pragma once

// To the hooks, no lanes would mean all of them.
__DEVICE unsigned __lanes_of(unsigned mask) {
    if (mask != 0) return mask;
    __breach(__EMPTY_MASK);
    return 1u << __own_lane();
}

template <typename _T> __DEVICE unsigned long __among(unsigned mask, int how, _T value, int operation = 0, unsigned source = 0) {
    return __replay_collect(__WARP_SCOPE, __lanes_of(mask), how, operation, __type_of<_T>::value, __bits_of(value), source);
}

__DEVICE void __syncwarp(unsigned mask = 0xffffffff) { __replay_warp_barrier(__lanes_of(mask), __ALL_MEMORY); }
__DEVICE unsigned __activemask() { return __replay_active_lanes(); }

__DEVICE unsigned __ballot_sync(unsigned mask, int predicate) { return __among(mask, __BALLOT, int(predicate != 0)); }
__DEVICE int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
__DEVICE int __all_sync(unsigned mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }
__DEVICE int __uni_sync(unsigned mask, int predicate) {
    const unsigned yes = __ballot_sync(mask, predicate), no = __ballot_sync(mask, !predicate);
    return yes == 0 || no == 0;
}

// The bits of a lane's number that count within its part of the warp.
__DEVICE unsigned __within(int width) {
    if (width >= 1 && width <= 32 && (width & (width - 1)) == 0) return width - 1;
    __breach(__SHUFFLE_WIDTH, width);
    return 31;
}

// A lane whose source would lie outside its part keeps its own value. For xor, only later parts count as outside.
#define __SHUFFLE_BY(name, type, source)                                                              \
    template <typename _T> __DEVICE auto name(unsigned mask, _T value, type by, int width = 32) -> decltype(+value) { \
        const unsigned lane = __own_lane(), low = __within(width), step = by & 31;                    \
        return __from_bits<decltype(+value)>(__among(mask, __SHUFFLE, +value, 0, source));            \
    }
__SHUFFLE_BY(__shfl_sync, int, (lane & ~low) | (step & low))
__SHUFFLE_BY(__shfl_up_sync, unsigned, (lane & low) >= step ? lane - step : lane)
__SHUFFLE_BY(__shfl_down_sync, unsigned, (lane & low) + step <= low ? lane + step : lane)
__SHUFFLE_BY(__shfl_xor_sync, int, (lane ^ step) <= (lane | low) ? lane ^ step : lane)

template <typename _T> __DEVICE unsigned __match_any_sync(unsigned mask, _T value) {
    return __among(mask, __MATCH, __bits_of(+value));
}
template <typename _T> __DEVICE unsigned __match_all_sync(unsigned mask, _T value, int* all_agree) {
    const unsigned alike = __match_any_sync(mask, value);
    *all_agree = alike == __ballot_sync(mask, 1);
    return *all_agree ? mask : 0;
}

#define __REDUCE_BY(name, type, operation) \
    __DEVICE type __reduce_##name##_sync(unsigned mask, type value) { return __among(mask, __REDUCE, value, operation); }
__REDUCE_BY(add, int, __ADD) __REDUCE_BY(min, int, __MIN) __REDUCE_BY(max, int, __MAX)
__REDUCE_BY(add, unsigned, __ADD) __REDUCE_BY(min, unsigned, __MIN) __REDUCE_BY(max, unsigned, __MAX)
__REDUCE_BY(and, unsigned, __AND) __REDUCE_BY(or, unsigned, __OR) __REDUCE_BY(xor, unsigned, __XOR)

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define __shfl(...) __shfl_sync(__activemask(), __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(__activemask(), __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(__activemask(), __VA_ARGS__)
#define __ballot(...) __ballot_sync(__activemask(), __VA_ARGS__)
#define __any(...) __any_sync(__activemask(), __VA_ARGS__)
#define __all(...) __all_sync(__activemask(), __VA_ARGS__)
#endif
