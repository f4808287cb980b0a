// The work-group functions of OpenCL C 2.0, with those of cl_khr_work_group_uniform_arithmetic.

#define IN_GROUP(T, how, operation, x) T##_of(__replay_collect(__GROUP_SCOPE, 0, how, operation, code_##T, bits_of((T)(x)), 0))
#define TRUTH_IN_GROUP(T, how, operation, x) (IN_GROUP(int, how, operation, x != 0) & 1)
ALL_OPERATIONS(COLLECTIVES, work_group_, IN_GROUP, TRUTH_IN_GROUP)
FUNCTION int work_group_all(int holds) { return work_group_reduce_logical_and(holds); }
FUNCTION int work_group_any(int holds) { return work_group_reduce_logical_or(holds); }

HELPER size_t source_along(size_t id, size_t side) {
    REQUIRE(id < side, NO_SUCH_SOURCE, id, side);
    return id < side ? id : 0;
}
#define SOURCE(id, dimension) source_along(id, ALONG(__LOCAL_SIZE, dimension))
#define GROUP_BROADCASTS(T, N, ...)                                                                   \
    FUNCTION T work_group_broadcast(T value, size_t x, size_t y, size_t z) {                          \
        const uint source = linear_of(SOURCE(x, 0), SOURCE(y, 1), SOURCE(z, 2));                      \
        return T##_of(__replay_collect(__GROUP_SCOPE, 0, __BROADCAST, 0, code_##T, bits_of(value), source)); \
    }                                                                                                 \
    FUNCTION T work_group_broadcast(T value, size_t x, size_t y) { return work_group_broadcast(value, x, y, 0); } \
    FUNCTION T work_group_broadcast(T value, size_t x) { return work_group_broadcast(value, x, 0, 0); }
NUMBERS(SCALAR, GROUP_BROADCASTS)
