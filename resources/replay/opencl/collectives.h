// What the functions of work-groups and of sub-groups share.

// A reduction and its two scans. WORK(T, how, operation, x) works one out.
#define COLLECTIVES(T, prefix, suffix, operation, WORK)                                                      \
    FUNCTION T prefix##reduce_##suffix(T x) { return WORK(T, __REDUCE, operation, x); }                      \
    FUNCTION T prefix##scan_inclusive_##suffix(T x) { return WORK(T, __SCAN_INCLUSIVE, operation, x); }      \
    FUNCTION T prefix##scan_exclusive_##suffix(T x) { return WORK(T, __SCAN_EXCLUSIVE, operation, x); }
#define ARITHMETIC(T, N, DEFINE, prefix, WORK)                                                               \
    DEFINE(T, prefix, add, __ADD, WORK) DEFINE(T, prefix, mul, __MULTIPLY, WORK)                             \
    DEFINE(T, prefix, min, __MIN, WORK) DEFINE(T, prefix, max, __MAX, WORK)
#define BITWISE(T, N, DEFINE, prefix, WORK) \
    DEFINE(T, prefix, and, __AND, WORK) DEFINE(T, prefix, or, __OR, WORK) DEFINE(T, prefix, xor, __XOR, WORK)
// LOGICAL is like WORK, but takes and gives truths.
#define ALL_OPERATIONS(DEFINE, prefix, WORK, LOGICAL)                                                        \
    NUMBERS(SCALAR, ARITHMETIC, DEFINE, prefix, WORK) INTEGERS(SCALAR, BITWISE, DEFINE, prefix, WORK)        \
    DEFINE(int, prefix, logical_and, __AND, LOGICAL) DEFINE(int, prefix, logical_or, __OR, LOGICAL)          \
    DEFINE(int, prefix, logical_xor, __XOR, LOGICAL)
