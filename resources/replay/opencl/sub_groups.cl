// cl_khr_subgroups and its kin. A sub-group is one of the replay's warps, or an equal part of one if the kernel requires
// a smaller size.

// Becomes that size.
uint __replay_sub_group_width(void);
#define WIDTH __replay_sub_group_width()
enum { WARP = 32 };

#define ITEMS(size) (uint)(ALONG(size, 0) * ALONG(size, 1) * ALONG(size, 2))
HELPER uint own_lane(void) { return (uint)local_linear_id() % WIDTH; }
HELPER uint lane_count(void) { return min(WIDTH, ITEMS(__LOCAL_SIZE) - ((uint)local_linear_id() - own_lane())); }
FUNCTION uint get_sub_group_local_id(void) { return own_lane(); }
FUNCTION uint get_sub_group_id(void) { return local_linear_id() / WIDTH; }
FUNCTION uint get_sub_group_size(void) { return lane_count(); }
FUNCTION uint get_max_sub_group_size(void) { return min(WIDTH, ITEMS(__ENQUEUED_SIZE)); }
FUNCTION uint get_num_sub_groups(void) { return (ITEMS(__LOCAL_SIZE) + WIDTH - 1) / WIDTH; }
FUNCTION uint get_enqueued_num_sub_groups(void) { return (ITEMS(__ENQUEUED_SIZE) + WIDTH - 1) / WIDTH; }

HELPER uint bits_below(uint count) { return count >= WARP ? ~0U : (1U << count) - 1; }
// These four count lanes in the warp.
HELPER uint first_lane(void) { return local_linear_id() % WARP - own_lane(); }
HELPER uint own_lanes(void) { return bits_below(lane_count()) << first_lane(); }
HELPER uint all_lanes(void) { return WIDTH == WARP ? 0 : own_lanes(); }
HELPER uint active_lanes(void) { return __replay_active_lanes() & own_lanes(); }

FUNCTION void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
    const int reach = scope_of(scope);
    if (reach > __WARP_SCOPE) __replay_fence(fences_of(flags), __ATOMIC_ACQ_REL, reach);
    __replay_warp_barrier(all_lanes(), reach < __WARP_SCOPE ? flags & CLK_LOCAL_MEM_FENCE : fences_of(flags));
    if (reach > __WARP_SCOPE) __replay_fence(fences_of(flags), __ATOMIC_ACQ_REL, reach);
}
FUNCTION void sub_group_barrier(cl_mem_fence_flags flags) { __replay_warp_barrier(all_lanes(), fences_of(flags)); }

HELPER uint cluster_lanes(uint size) {
    const bool is_valid = popcount(size) == 1 && size <= WIDTH;
    REQUIRE(is_valid, WRONG_CLUSTER, size, WIDTH);
    return is_valid ? bits_below(size) << (local_linear_id() % WARP & -size) : ~0U;
}

#define AMONG(lanes, T, how, operation, x, source) \
    T##_of(__replay_collect(__WARP_SCOPE, lanes, how, operation, code_##T, bits_of((T)(x)), source))
#define AMONG_ALL(T, how, operation, x) AMONG(all_lanes(), T, how, operation, x, 0)
#define AMONG_ACTIVE(T, how, operation, x) AMONG(active_lanes(), T, how, operation, x, 0)
#define IN_CLUSTER(T, how, operation, x) AMONG(active_lanes() & cluster_lanes(size), T, how, operation, x, 0)
#define TRUTH_AMONG_ACTIVE(T, how, operation, x) (AMONG_ACTIVE(int, how, operation, x != 0) & 1)
#define TRUTH_IN_CLUSTER(T, how, operation, x) IN_CLUSTER(int, how, operation, x != 0)
#define CLUSTERED(T, prefix, suffix, operation, WORK) \
    FUNCTION T prefix##reduce_##suffix(T x, uint size) { return WORK(T, __REDUCE, operation, x); }
NUMBERS(SCALAR, ARITHMETIC, COLLECTIVES, sub_group_, AMONG_ALL)
ALL_OPERATIONS(COLLECTIVES, sub_group_non_uniform_, AMONG_ACTIVE, TRUTH_AMONG_ACTIVE)
ALL_OPERATIONS(CLUSTERED, sub_group_clustered_, IN_CLUSTER, TRUTH_IN_CLUSTER)

FUNCTION int sub_group_all(int holds) { return AMONG_ALL(int, __REDUCE, __AND, holds != 0); }
FUNCTION int sub_group_any(int holds) { return AMONG_ALL(int, __REDUCE, __OR, holds != 0); }
FUNCTION int sub_group_non_uniform_all(int holds) { return sub_group_non_uniform_reduce_logical_and(holds); }
FUNCTION int sub_group_non_uniform_any(int holds) { return sub_group_non_uniform_reduce_logical_or(holds); }
FUNCTION int sub_group_elect(void) { return __builtin_ctz(active_lanes()) == local_linear_id() % WARP; }

HELPER wide broadcast(uint lanes, wide bits, uint lane) {
    const bool exists = lane < lane_count();
    REQUIRE(exists, NO_SUCH_SOURCE, lane, lane_count());
    return AMONG(lanes, ulong, __BROADCAST, 0, bits, first_lane() + (exists ? lane : 0));
}
HELPER void require_even(uint lanes, wide bits) {
    REQUIRE(AMONG(lanes, ulong, __REDUCE, __MIN, bits, 0) == bits, UNEVEN_ARGUMENT, 0, 0);
}
// Scans shuffle from beyond the sub-group and drop what they get. So that is an unwritten value, and a fault only if used.
#define SHUFFLED(T, N, ...)                                                                              \
    HELPER T shuffled(uint lanes, T x, ulong lane) {                                                     \
        const bool exists = lane < lane_count();                                                         \
        const T got = AMONG(lanes, T, __SHUFFLE, 0, x, first_lane() + (exists ? lane : own_lane()));     \
        if (exists) return got;                                                                          \
        volatile T shuffle_from_outside_the_sub_group;                                                   \
        return shuffle_from_outside_the_sub_group;                                                       \
    }
NUMBERS(SCALAR, SHUFFLED)

#define EXCHANGES(T, N, ...)                                                                                          \
    FUNCTION T sub_group_broadcast(T x, uint lane) { return T##_of(broadcast(all_lanes(), bits_of(x), lane)); }       \
    FUNCTION T sub_group_non_uniform_broadcast(T x, uint lane) { return T##_of(broadcast(active_lanes(), bits_of(x), lane)); } \
    FUNCTION T sub_group_broadcast_first(T x) {                                                                       \
        const uint lanes = active_lanes();                                                                            \
        return AMONG(lanes, T, __SHUFFLE, 0, x, __builtin_ctz(lanes));                                                \
    }                                                                                                                 \
    FUNCTION int sub_group_non_uniform_all_equal(T x) { return sub_group_non_uniform_all(x == sub_group_broadcast_first(x)); } \
    FUNCTION T sub_group_shuffle(T x, uint lane) { return shuffled(active_lanes(), x, lane); }                        \
    FUNCTION T sub_group_shuffle_xor(T x, uint mask) { return shuffled(active_lanes(), x, own_lane() ^ mask); }       \
    FUNCTION T sub_group_shuffle_up(T x, uint delta) { return shuffled(active_lanes(), x, (ulong)own_lane() - delta); } \
    FUNCTION T sub_group_shuffle_down(T x, uint delta) { return shuffled(active_lanes(), x, (ulong)own_lane() + delta); } \
    FUNCTION T sub_group_clustered_rotate(T x, int delta, uint size) {                                                \
        const uint lanes = active_lanes();                                                                            \
        require_even(lanes, delta);                                                                                   \
        return shuffled(lanes & cluster_lanes(size), x, (own_lane() & -size) | ((own_lane() + delta) & (size - 1)));  \
    }                                                                                                                 \
    FUNCTION T sub_group_rotate(T x, int delta) {                                                                     \
        const uint lanes = active_lanes();                                                                            \
        const int size = get_max_sub_group_size();                                                                    \
        require_even(lanes, delta);                                                                                   \
        return shuffled(lanes, x, (own_lane() + delta % size + size) % size);                                         \
    }
NUMBERS(SCALAR, EXCHANGES)
#define VECTOR_BROADCASTS(T, N, ...)                                                                                   \
    FUNCTION T##N sub_group_broadcast(T##N x, uint lane) { BY_LANE(T, N, sub_group_broadcast(x[i], lane)) }            \
    FUNCTION T##N sub_group_non_uniform_broadcast(T##N x, uint lane) { BY_LANE(T, N, sub_group_non_uniform_broadcast(x[i], lane)) } \
    FUNCTION T##N sub_group_broadcast_first(T##N x) { BY_LANE(T, N, sub_group_broadcast_first(x[i])) }
NUMBERS(VECTORS, VECTOR_BROADCASTS)

HELPER uint4 ballot_of(uint bits) { return (uint4)(bits, 0, 0, 0); }
HELPER uint votes_in(uint4 ballot) { return ballot.x & bits_below(lane_count()); }
HELPER uint some_votes_in(uint4 ballot) {
    REQUIRE(votes_in(ballot) != 0, EMPTY_BALLOT, 0, 0);
    return votes_in(ballot);
}
FUNCTION uint4 sub_group_ballot(int holds) { return ballot_of(AMONG_ACTIVE(uint, __BALLOT, 0, holds != 0) >> first_lane()); }
FUNCTION int sub_group_inverse_ballot(uint4 ballot) {
    require_even(active_lanes(), votes_in(ballot));
    return ballot.x >> own_lane() & 1;
}
FUNCTION int sub_group_ballot_bit_extract(uint4 ballot, uint lane) {
    REQUIRE(lane < lane_count(), NO_SUCH_SOURCE, lane, lane_count());
    return ballot.x >> lane & 1;
}
FUNCTION uint sub_group_ballot_bit_count(uint4 ballot) { return popcount(votes_in(ballot)); }
FUNCTION uint sub_group_ballot_inclusive_scan(uint4 ballot) { return popcount(ballot.x & bits_below(own_lane() + 1)); }
FUNCTION uint sub_group_ballot_exclusive_scan(uint4 ballot) { return popcount(ballot.x & bits_below(own_lane())); }
FUNCTION uint sub_group_ballot_find_lsb(uint4 ballot) { return ctz(some_votes_in(ballot)); }
FUNCTION uint sub_group_ballot_find_msb(uint4 ballot) { return 31 - clz(some_votes_in(ballot)); }
FUNCTION uint4 get_sub_group_eq_mask(void) { return ballot_of(1U << own_lane()); }
FUNCTION uint4 get_sub_group_lt_mask(void) { return ballot_of(bits_below(own_lane())); }
FUNCTION uint4 get_sub_group_le_mask(void) { return ballot_of(bits_below(own_lane() + 1)); }
FUNCTION uint4 get_sub_group_ge_mask(void) { return ballot_of(bits_below(lane_count()) & ~bits_below(own_lane())); }
FUNCTION uint4 get_sub_group_gt_mask(void) { return ballot_of(bits_below(lane_count()) & ~bits_below(own_lane() + 1)); }
