// The rest of the intrinsics on integers, bits and memory.
#pragma once

#define __ALIGNED_VECTORS(name, type) __VECTOR4(name##4_16a, 16, type) __VECTOR4(name##4_32a, 32, type)
__ALIGNED_VECTORS(double, double) __ALIGNED_VECTORS(long, long) __ALIGNED_VECTORS(ulong, unsigned long)
__ALIGNED_VECTORS(longlong, long long) __ALIGNED_VECTORS(ulonglong, unsigned long long)

__ONE(int, __popcll, unsigned long long, __builtin_popcountll(x)) __ONE(int, __clzll, long long, x ? __builtin_clzll(x) : 64)
__ONE(int, __ffsll, long long, __builtin_ffsll(x)) __ONE(unsigned long long, __brevll, unsigned long long, __builtin_bitreverse64(x))
__ONE(unsigned short, __nv_bswap16, unsigned short, __builtin_bswap16(x)) __ONE(unsigned, __nv_bswap32, unsigned, __builtin_bswap32(x))
__ONE(unsigned long long, __nv_bswap64, unsigned long long, __builtin_bswap64(x))
__TWO(int, __mulhi, (long)x * y >> 32) __TWO(unsigned, __umulhi, (unsigned long)x * y >> 32)
__TWO(long long, __mul64hi, (__int128)x * y >> 64) __TWO(unsigned long long, __umul64hi, (unsigned __int128)x * y >> 64)
__TWO(int, __hadd, ((long)x + y) >> 1) __TWO(int, __rhadd, ((long)x + y + 1) >> 1)
__TWO(unsigned, __uhadd, ((long)x + y) >> 1) __TWO(unsigned, __urhadd, ((long)x + y + 1) >> 1)
__DEVICE unsigned __sad(int x, int y, unsigned sum) { return sum + abs((long)x - y); }
__DEVICE unsigned __usad(unsigned x, unsigned y, unsigned sum) { return sum + abs((long)x - y); }

__DEVICE unsigned long __joined(unsigned high, unsigned low) { return (unsigned long)high << 32 | low; }
__DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned by) { return __joined(high, low) << min(by, 32u) >> 32; }
__DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned by) { return __joined(high, low) >> min(by, 32u); }
__DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return __funnelshift_lc(low, high, by % 32); }
__DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return __funnelshift_rc(low, high, by % 32); }
__DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned picks) {
    unsigned word = 0;
    for (int index = 0; index < 4; ++index) word |= (__joined(high, low) >> 8 * (picks >> 4 * index & 7) & 0xff) << 8 * index;
    return word;
}
// The place of the `count`th set bit, upwards or downwards from `start`.
__DEVICE unsigned __fns(unsigned bits, unsigned start, int count) {
    if (count == 0) return start < 32 && bits >> start & 1 ? start : -1;
    for (unsigned at = start, left = abs(count); at < 32; at += count > 0 ? 1 : -1)
        if (bits >> at & 1 && --left == 0) return at;
    return -1;
}

__ONE(double, __longlong_as_double, long long, __from_bits<double>(x)) __ONE(long long, __double_as_longlong, double, __bits_of(x))
__ONE(int, __double2hiint, double, __bits_of(x) >> 32) __ONE(int, __double2loint, double, __bits_of(x))
__DEVICE double __hiloint2double(int high, int low) { return __from_bits<double>(__joined(high, low)); }

// A hint to the caches changes no rule.
#define __HINTED_LOAD(name) template <typename _T> __DEVICE _T name(const _T* at) { return *at; }
#define __HINTED_STORE(name) template <typename _T> __DEVICE void name(_T* at, typename __same<_T>::type value) { *at = value; }
__HINTED_LOAD(__ldca) __HINTED_LOAD(__ldcg) __HINTED_LOAD(__ldcs) __HINTED_LOAD(__ldlu) __HINTED_LOAD(__ldcv)
__HINTED_STORE(__stwb) __HINTED_STORE(__stcg) __HINTED_STORE(__stcs) __HINTED_STORE(__stwt)

// Each part is atomic, and the whole is not.
#define __VECTOR_ATOMICS(name)                                                                                      \
    __DEVICE float2 name(float2* at, float2 value) { return {name(&at->x, value.x), name(&at->y, value.y)}; }       \
    __DEVICE float4 name(float4* at, float4 value) {                                                                \
        return {name(&at->x, value.x), name(&at->y, value.y), name(&at->z, value.z), name(&at->w, value.w)};        \
    }
__VECTOR_ATOMICS(atomicAdd) __VECTOR_ATOMICS(atomicAdd_block) __VECTOR_ATOMICS(atomicAdd_system)

// Time passes only by being asked for, so that a replay is the same every time.
__DEVICE long long clock64() { return __replay_clock(); }
__DEVICE long clock() { return __replay_clock(); }
__DEVICE void __nanosleep(unsigned) {}
__DEVICE void __prof_trigger(int) {}
__DEVICE void __brkpt() { __trap(); }
