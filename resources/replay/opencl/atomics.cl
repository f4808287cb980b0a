// The atomic functions of OpenCL C 1.x. They order nothing.

#define RELAXED(T, operation, operand, expected) \
    T##_of(__replay_atomic((wide)at, code_##T, operation, bits_of((T)operand), bits_of((T)expected), __ATOMIC_RELAXED, __ATOMIC_RELAXED, __DEVICE_SCOPE))
#define UPDATE(name, operation, P, T) FUNCTION T name(volatile P T* at, T value) { return RELAXED(T, operation, value, 0); }
#define UPDATES(prefix, P, T)                                                                                     \
    UPDATE(prefix##add, __ADD, P, T) UPDATE(prefix##sub, __SUBTRACT, P, T) UPDATE(prefix##xchg, __EXCHANGE, P, T) \
    UPDATE(prefix##and, __AND, P, T) UPDATE(prefix##or, __OR, P, T) UPDATE(prefix##xor, __XOR, P, T)              \
    UPDATE(prefix##min, __MIN, P, T) UPDATE(prefix##max, __MAX, P, T)                                             \
    FUNCTION T prefix##inc(volatile P T* at) { return RELAXED(T, __ADD, 1, 0); }                                  \
    FUNCTION T prefix##dec(volatile P T* at) { return RELAXED(T, __SUBTRACT, 1, 0); }                             \
    FUNCTION T prefix##cmpxchg(volatile P T* at, T old, T value) { return RELAXED(T, __SWAP_IF_EQUAL, value, old); }
#define ATOMICS_IN(P)                                                                                       \
    UPDATES(atomic_, P, int) UPDATES(atomic_, P, uint) UPDATE(atomic_xchg, __EXCHANGE, P, float)            \
    UPDATES(atom_, P, int) UPDATES(atom_, P, uint) UPDATES(atom_, P, long) UPDATES(atom_, P, ulong)
ATOMICS_IN(global)
ATOMICS_IN(local)
ATOMICS_IN(generic)
