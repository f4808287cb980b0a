// atomicAdd and its kin, which order no other memory, and the spaces that they may work on.
#pragma once

__DEVICE unsigned __isGlobal(const void* at) { return __replay_space((unsigned long)at) == __GLOBAL_SPACE; }
__DEVICE unsigned __isShared(const void* at) { return __replay_space((unsigned long)at) == __LOCAL_SPACE; }
__DEVICE unsigned __isConstant(const void* at) { return __replay_space((unsigned long)at) == __CONSTANT_SPACE; }
__DEVICE unsigned __isLocal(const void* at) { return __replay_space((unsigned long)at) == __PRIVATE_SPACE; }

template <typename _T>
__DEVICE _T __atomically(const volatile void* at, int operation, _T operand, unsigned long expected, int scope,
                         int order = __ATOMIC_RELAXED, int failure_order = __ATOMIC_RELAXED) {
    return __from_bits<_T>(__replay_atomic((unsigned long)at, __type_of<_T>::value, operation, __bits_of(operand),
                                           expected, order, failure_order, scope));
}

template <typename _T> __DEVICE _T __update(_T* at, int operation, _T operand, int scope, unsigned long expected = 0) {
    if (__isLocal(at)) __breach(__PRIVATE_ATOMIC);
    return __atomically(at, operation, operand, expected, scope);
}

// The type, if it is among those listed. Each atomic takes only the types that CUDA gives it.
template <typename _T, typename... _Listed> struct __if_among : __only_if<(__is_same(_T, _Listed) || ...), _T> {};
#define __AMONG(...) typename __if_among<_T, unsigned, ##__VA_ARGS__>::type
#define __WORDS int, unsigned long long

#define __ATOMIC(name, operation, scope, type) \
    template <typename _T> __DEVICE _T name(_T* at, type value) { return __update(at, operation, value, scope); }
#define __ATOMICS(suffix, scope)                                                                                 \
    __ATOMIC(atomicAdd##suffix, __ADD, scope, __AMONG(__WORDS, float, double))                                   \
    __ATOMIC(atomicSub##suffix, __SUBTRACT, scope, __AMONG(int))                                                 \
    __ATOMIC(atomicMin##suffix, __MIN, scope, __AMONG(__WORDS, long long))                                       \
    __ATOMIC(atomicMax##suffix, __MAX, scope, __AMONG(__WORDS, long long))                                       \
    __ATOMIC(atomicAnd##suffix, __AND, scope, __AMONG(__WORDS, long long))                                       \
    __ATOMIC(atomicOr##suffix, __OR, scope, __AMONG(__WORDS, long long))                                         \
    __ATOMIC(atomicXor##suffix, __XOR, scope, __AMONG(__WORDS, long long))                                       \
    __ATOMIC(atomicExch##suffix, __EXCHANGE, scope, __AMONG(__WORDS, float))                                     \
    __ATOMIC(atomicInc##suffix, __INCREMENT, scope, __AMONG())                                                   \
    __ATOMIC(atomicDec##suffix, __DECREMENT, scope, __AMONG())                                                   \
    template <typename _T>                                                                                       \
    __DEVICE _T atomicCAS##suffix(_T* at, __AMONG(__WORDS, unsigned short) expected, typename __same<_T>::type value) { \
        return __update(at, __SWAP_IF_EQUAL, value, scope, __bits_of(expected));                                 \
    }
__ATOMICS(, __DEVICE_SCOPE)
__ATOMICS(_block, __GROUP_SCOPE)
__ATOMICS(_system, __DEVICE_SCOPE)
