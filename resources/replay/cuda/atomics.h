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

#define __ATOMIC(name, operation, scope) \
    template <typename _T> __DEVICE _T name(_T* at, __number<_T> value) { return __update(at, operation, value, scope); }
#define __ATOMICS(suffix, scope)                                                                                  \
    __ATOMIC(atomicAdd##suffix, __ADD, scope) __ATOMIC(atomicSub##suffix, __SUBTRACT, scope)                      \
    __ATOMIC(atomicMin##suffix, __MIN, scope) __ATOMIC(atomicMax##suffix, __MAX, scope)                           \
    __ATOMIC(atomicAnd##suffix, __AND, scope) __ATOMIC(atomicOr##suffix, __OR, scope)                             \
    __ATOMIC(atomicXor##suffix, __XOR, scope) __ATOMIC(atomicExch##suffix, __EXCHANGE, scope)                     \
    __ATOMIC(atomicInc##suffix, __INCREMENT, scope) __ATOMIC(atomicDec##suffix, __DECREMENT, scope)               \
    template <typename _T> __DEVICE _T atomicCAS##suffix(_T* at, __number<_T> expected, __number<_T> value) {     \
        return __update(at, __SWAP_IF_EQUAL, value, scope, __bits_of(expected));                                  \
    }
__ATOMICS(, __DEVICE_SCOPE)
__ATOMICS(_block, __GROUP_SCOPE)
__ATOMICS(_system, __DEVICE_SCOPE)
