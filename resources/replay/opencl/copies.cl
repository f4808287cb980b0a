// Asynchronous copies.

CAST(ulong, event_t)
CAST(event_t, ulong)

#define COPY(T, to_stride, from_stride) \
    __replay_cast(__replay_copy((ulong)to, (ulong)from, sizeof(T), count, to_stride, from_stride, __replay_cast(event)))
#define COPIES_BETWEEN(T, To, From, to_stride, from_stride)                                                             \
    FUNCTION event_t async_work_group_copy(To T* to, From const T* from, size_t count, event_t event) {                 \
        return COPY(T, 1, 1);                                                                                           \
    }                                                                                                                   \
    FUNCTION event_t async_work_group_strided_copy(To T* to, From const T* from, size_t count, size_t stride, event_t event) { \
        REQUIRE(stride != 0, ZERO_STRIDE, 0, 0);                                                                        \
        return COPY(T, to_stride, from_stride);                                                                         \
    }
#define COPIES(T, N, ...)                                                                         \
    COPIES_BETWEEN(T##N, local, global, 1, stride) COPIES_BETWEEN(T##N, global, local, stride, 1) \
    FUNCTION void prefetch(global const T##N* from, size_t count) {}
NUMBERS(WIDTHS, COPIES)

FUNCTION void wait_group_events(int count, event_t* events) {
    for (int i = 0; i < count; ++i) __replay_wait(__replay_cast(events[i]));
}
