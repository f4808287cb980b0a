// cl_intel_subgroups and its kin for short, char and long, but for their blocks of images.

#define INTEL_SHUFFLES(T, N, ...)                                                                         \
    FUNCTION T intel_sub_group_shuffle(T x, uint lane) { return sub_group_shuffle(x, lane); }             \
    FUNCTION T intel_sub_group_shuffle_xor(T x, uint mask) { return sub_group_shuffle_xor(x, mask); }     \
    FUNCTION T intel_sub_group_broadcast(T x, uint lane) { return sub_group_broadcast(x, lane); }         \
    /* From two sub-groups' worth of values, laid end to end. */                                          \
    HELPER T from_either(T first, T second, ulong at) {                                                   \
        const uint lanes = active_lanes(), size = get_max_sub_group_size();                               \
        const T low = shuffled(lanes, first, at < size ? at : own_lane());                                \
        const T high = shuffled(lanes, second, at < size ? own_lane() : at - size);                       \
        return at < size ? low : high;                                                                    \
    }                                                                                                     \
    FUNCTION T intel_sub_group_shuffle_down(T x, T next, uint delta) { return from_either(x, next, (ulong)own_lane() + delta); } \
    FUNCTION T intel_sub_group_shuffle_up(T last, T x, uint delta) {                                      \
        return from_either(last, x, (ulong)own_lane() + get_max_sub_group_size() - delta);                \
    }
NUMBERS(SCALAR, INTEL_SHUFFLES)
#define BY_LANE_OF_ONE(T, N, name) FUNCTION T##N name(T##N x, uint n) { BY_LANE(T, N, name(x[i], n)) }
#define BY_LANE_OF_TWO(T, N, name) FUNCTION T##N name(T##N x, T##N y, uint n) { BY_LANE(T, N, name(x[i], y[i], n)) }
NUMBERS(VECTORS, BY_LANE_OF_ONE, intel_sub_group_shuffle)
NUMBERS(VECTORS, BY_LANE_OF_ONE, intel_sub_group_shuffle_xor)
NUMBERS(VECTORS, BY_LANE_OF_ONE, intel_sub_group_broadcast)
NUMBERS(VECTORS, BY_LANE_OF_TWO, intel_sub_group_shuffle_down)
NUMBERS(VECTORS, BY_LANE_OF_TWO, intel_sub_group_shuffle_up)
INTEGERS(SCALAR, ARITHMETIC, COLLECTIVES, intel_sub_group_, AMONG_ALL)

// A block's values are dealt out to the lanes in turn. Returns how many lanes there are.
HELPER uint block_step(wide address, uint alignment) {
    require_even(all_lanes(), address);
    REQUIRE(address % alignment == 0, MISALIGNED_BLOCK, alignment, 0);
    REQUIRE(lane_count() == get_max_sub_group_size(), PARTIAL_BLOCK, lane_count(), get_max_sub_group_size());
    return get_max_sub_group_size();
}
#define BLOCKS_OF(T, N, suffix, P)                                                          \
    FUNCTION T##N intel_sub_group_block_read##suffix##N(const P T* from) {                  \
        const uint step = block_step((wide)from, 4);                                        \
        BY_LANE(T, N, from[i * step + own_lane()])                                          \
    }                                                                                       \
    FUNCTION void intel_sub_group_block_write##suffix##N(P T* to, T##N x) {                 \
        const uint step = block_step((wide)to, 16);                                         \
        for (int i = 0; i < N; ++i) to[i * step + own_lane()] = x[i];                       \
    }
#define BLOCKS_IN(T, suffix, P)                                                             \
    FUNCTION T intel_sub_group_block_read##suffix(const P T* from) {                        \
        block_step((wide)from, 4);                                                          \
        return from[own_lane()];                                                            \
    }                                                                                       \
    FUNCTION void intel_sub_group_block_write##suffix(P T* to, T x) {                       \
        block_step((wide)to, 16);                                                           \
        to[own_lane()] = x;                                                                 \
    }                                                                                       \
    VECTORS(BLOCKS_OF, T, suffix, P)
#define BLOCKS(T, suffix) BLOCKS_IN(T, suffix, global) BLOCKS_IN(T, suffix, local)
BLOCKS(uint, ) BLOCKS(uint, _ui) BLOCKS(ushort, _us) BLOCKS(uchar, _uc) BLOCKS(ulong, _ul)
