// The atomic functions of OpenCL C 2.0, with those of cl_ext_float_atomics.

HELPER wide ordered(wide at, int type, int operation, wide operand, wide expected, int order, int failure, memory_scope scope) {
    REQUIRE(__replay_generic_space(at) != __IN_PRIVATE, PRIVATE_ATOMIC, 0, 0);
    REQUIRE(scope != memory_scope_work_item, ITEM_SCOPE, 0, 0);
    return __replay_atomic(at, type, operation, operand, expected, order, failure, scope_of(scope));
}
// The machine itself refuses a load that releases, and a store that acquires.
HELPER bool may_fail_with(int failure, int order) {
    return failure == __ATOMIC_SEQ_CST ? order == failure : failure != __ATOMIC_ACQUIRE || order != __ATOMIC_RELAXED;
}

#define LIST(...) __VA_ARGS__
#define ORDERED(T, operation, operand) \
    T##_of(ordered((wide)at, code_##T, operation, bits_of((T)operand), 0, order, __ATOMIC_RELAXED, scope))
// The two shorter forms of a function, and the head of the full one.
#define FORMS(R, name, parameters, arguments)                                                                    \
    FUNCTION R name##_explicit(LIST parameters, memory_order order, memory_scope scope);                         \
    FUNCTION R name##_explicit(LIST parameters, memory_order order) { return name##_explicit(LIST arguments, order, memory_scope_device); } \
    FUNCTION R name(LIST parameters) { return name##_explicit(LIST arguments, memory_order_seq_cst, memory_scope_device); } \
    FUNCTION R name##_explicit(LIST parameters, memory_order order, memory_scope scope)

#define FETCH(name, operation, P, T, Operand) \
    FORMS(T, name, (volatile P atomic_##T* at, Operand value), (at, value)) { return ORDERED(T, operation, value); }
#define SWAP(name, P, T)                                                                                                  \
    FUNCTION bool name##_explicit(volatile P atomic_##T* at, T* expected, T value, memory_order order, memory_order failure, \
                                  memory_scope scope) {                                                                   \
        REQUIRE(may_fail_with(failure, order), WRONG_FAILURE_ORDER, 0, 0);                                                \
        const wide wanted = bits_of(*expected);                                                                           \
        const T found = T##_of(ordered((wide)at, code_##T, __SWAP_IF_EQUAL, bits_of(value), wanted, order, failure, scope)); \
        if (bits_of(found) != wanted) *expected = found;                                                                  \
        return bits_of(found) == wanted;                                                                                  \
    }                                                                                                                     \
    FUNCTION bool name##_explicit(volatile P atomic_##T* at, T* expected, T value, memory_order order, memory_order failure) { \
        return name##_explicit(at, expected, value, order, failure, memory_scope_device);                                 \
    }                                                                                                                     \
    FUNCTION bool name(volatile P atomic_##T* at, T* expected, T value) {                                                 \
        return name##_explicit(at, expected, value, memory_order_seq_cst, memory_order_seq_cst, memory_scope_device);     \
    }
#define OF_NUMBERS(P, T)                                                                          \
    FUNCTION void atomic_init(volatile P atomic_##T* at, T value) { *(P T*)at = value; }          \
    FORMS(T, atomic_load, (volatile P atomic_##T* at), (at)) { return ORDERED(T, __LOAD, 0); }    \
    FORMS(void, atomic_store, (volatile P atomic_##T* at, T value), (at, value)) { ORDERED(T, __STORE, value); } \
    SWAP(atomic_compare_exchange_strong, P, T) SWAP(atomic_compare_exchange_weak, P, T)           \
    FETCH(atomic_exchange, __EXCHANGE, P, T, T)                                                   \
    FETCH(atomic_fetch_add, __ADD, P, T, T) FETCH(atomic_fetch_sub, __SUBTRACT, P, T, T)          \
    FETCH(atomic_fetch_min, __MIN, P, T, T) FETCH(atomic_fetch_max, __MAX, P, T, T)
#define OF_INTEGERS(P, T)                                                                         \
    OF_NUMBERS(P, T) FETCH(atomic_fetch_and, __AND, P, T, T) FETCH(atomic_fetch_or, __OR, P, T, T) \
    FETCH(atomic_fetch_xor, __XOR, P, T, T)
#define C11_ATOMICS_IN(P)                                                                                       \
    OF_INTEGERS(P, int) OF_INTEGERS(P, uint) OF_INTEGERS(P, long) OF_INTEGERS(P, ulong)                         \
    OF_NUMBERS(P, half) OF_NUMBERS(P, float) OF_NUMBERS(P, double)                                              \
    /* An atomic_uintptr_t moves by a ptrdiff_t. */                                                             \
    FETCH(atomic_fetch_add, __ADD, P, ulong, long) FETCH(atomic_fetch_sub, __SUBTRACT, P, ulong, long)          \
    FORMS(bool, atomic_flag_test_and_set, (volatile P atomic_flag* at), (at)) { return ORDERED(int, __EXCHANGE, 1); } \
    FORMS(void, atomic_flag_clear, (volatile P atomic_flag* at), (at)) { atomic_store_explicit(at, 0, order, scope); }
C11_ATOMICS_IN(generic)
C11_ATOMICS_IN(global)
C11_ATOMICS_IN(local)
