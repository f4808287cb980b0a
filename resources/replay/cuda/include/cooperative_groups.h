// Cooperative groups: the grid, a block, and sets of a warp's lanes.
#pragma once

namespace cooperative_groups {

// A block, or some lanes of a warp.
class thread_group {
public:
    __device__ explicit thread_group(unsigned lanes) : __lanes(lanes) {}
    __device__ void sync() const { __lanes == 0 ? __syncthreads() : __syncwarp(__lanes); }
    __device__ unsigned long long num_threads() const { return __lanes == 0 ? __VOLUME(__LOCAL_SIZE) : __popc(__lanes); }
    __device__ unsigned long long size() const { return num_threads(); }
    __device__ unsigned long long thread_rank() const { return __lanes == 0 ? __rank_in_block() : __rank_among(__lanes); }

    static __device__ unsigned __rank_among(unsigned lanes) { return __popc(lanes & ((1u << __own_lane()) - 1)); }
    unsigned __lanes;  // None stands for the block.
};

class thread_block : public thread_group {
public:
    __device__ thread_block() : thread_group(0) {}
    static __device__ void sync() { __syncthreads(); }
    static __device__ unsigned num_threads() { return __VOLUME(__LOCAL_SIZE); }
    static __device__ unsigned size() { return num_threads(); }
    static __device__ unsigned thread_rank() { return __rank_in_block(); }
    static __device__ dim3 group_index() { return blockIdx; }
    static __device__ dim3 thread_index() { return threadIdx; }
    static __device__ dim3 dim_threads() { return blockDim; }
    static __device__ dim3 group_dim() { return blockDim; }
};

class grid_group {
public:
    static __device__ bool is_valid() { return true; }
    static __device__ void sync() { __replay_grid_barrier(); }
    static __device__ unsigned long long num_blocks() { return __VOLUME(__GROUP_COUNT); }
    static __device__ unsigned long long block_rank() { return __RANK(__GROUP_ID, __GROUP_COUNT); }
    static __device__ unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
    static __device__ unsigned long long size() { return num_threads(); }
    static __device__ unsigned long long thread_rank() { return block_rank() * thread_block::size() + __rank_in_block(); }
    static __device__ dim3 dim_blocks() { return gridDim; }
    static __device__ dim3 group_dim() { return gridDim; }
    static __device__ dim3 block_index() { return blockIdx; }
    __device__ operator thread_group() const __LACKS("a grid_group that is passed as a thread_group");
};

// What tiles and coalesced groups share. Ranks count the group's own lanes.
class __lane_group : public thread_group {
public:
    __device__ __lane_group(unsigned lanes, unsigned index, unsigned siblings)
        : thread_group(lanes), __index(index), __siblings(siblings) {}
    __device__ void sync() const { __syncwarp(__lanes); }
    __device__ unsigned num_threads() const { return __popc(__lanes); }
    __device__ unsigned size() const { return num_threads(); }
    __device__ unsigned thread_rank() const { return __rank_among(__lanes); }
    __device__ unsigned meta_group_rank() const { return __index; }
    __device__ unsigned meta_group_size() const { return __siblings; }

    template <typename _T> __device__ _T shfl(_T value, unsigned rank) const { return __from(value, rank % size()); }
    template <typename _T> __device__ _T shfl_up(_T value, unsigned by) const { return __from(value, thread_rank() - by); }
    template <typename _T> __device__ _T shfl_down(_T value, unsigned by) const { return __from(value, thread_rank() + by); }
    template <typename _T> __device__ _T shfl_xor(_T value, unsigned bits) const { return __from(value, thread_rank() ^ bits); }
    __device__ int any(int predicate) const { return __any_sync(__lanes, predicate); }
    __device__ int all(int predicate) const { return __all_sync(__lanes, predicate); }
    __device__ unsigned ballot(int predicate) const { return __as_ranks(__ballot_sync(__lanes, predicate)); }
    template <typename _T> __device__ unsigned match_any(_T value) const { return __as_ranks(__match_any_sync(__lanes, value)); }
    template <typename _T> __device__ unsigned match_all(_T value, int& all_agree) const {
        return __as_ranks(__match_all_sync(__lanes, value, &all_agree));
    }

private:
    __device__ unsigned __as_ranks(unsigned lanes) const {
        unsigned ranks = 0;
        for (unsigned left = __lanes, bit = 1; left != 0; left &= left - 1, bit *= 2) ranks |= lanes & left & -left ? bit : 0;
        return ranks;
    }

    // The value of the thread of that rank, or the caller's own if there is none.
    template <typename _T> __device__ _T __from(_T value, unsigned rank) const {
        unsigned left = rank < size() ? __lanes : 1u << __own_lane();
        for (unsigned skipped = 0; rank < size() && skipped < rank; ++skipped) left &= left - 1;
        const unsigned lane = __ffs(left) - 1;
        if constexpr (!__is_class(_T) && !__is_union(_T)) {
            return __from_bits<_T>(__among(__lanes, __SHUFFLE, value, 0, lane));
        } else {
            typename __word<(alignof(_T) < 4 ? alignof(_T) : 4)>::type words[sizeof(_T) / (alignof(_T) < 4 ? alignof(_T) : 4)];
            __builtin_memcpy(words, &value, sizeof value);
            for (auto& word : words) word = __among(__lanes, __SHUFFLE, word, 0, lane);
            __builtin_memcpy(&value, words, sizeof value);
            return value;
        }
    }

    unsigned __index, __siblings;
};

class coalesced_group : public __lane_group {
public:
    __device__ coalesced_group(const __lane_group& lanes) : __lane_group(lanes) {}
};

template <unsigned _Size, typename _Parent = void> class thread_block_tile;

template <unsigned _Size> class thread_block_tile<_Size, void> : public __lane_group {
    static_assert(_Size > 0 && (_Size & (_Size - 1)) == 0, "A tile's size must be a power of two");

public:
    __device__ explicit thread_block_tile(const __lane_group& lanes) : __lane_group(lanes) {}
    static __device__ constexpr unsigned num_threads() { return _Size; }
    static __device__ constexpr unsigned size() { return _Size; }
    static __device__ unsigned thread_rank() { return __rank_in_block() % _Size; }
};

template <unsigned _Size, typename _Parent> class thread_block_tile : public thread_block_tile<_Size> {
public:
    __device__ explicit thread_block_tile(const __lane_group& lanes) : thread_block_tile<_Size>(lanes) {}
};

template <unsigned _MostThreads = 1024> struct block_tile_memory {};

__DEVICE grid_group this_grid() { return {}; }
__DEVICE thread_block this_thread_block() { return {}; }
template <unsigned _MostThreads> __DEVICE thread_block this_thread_block(block_tile_memory<_MostThreads>&) { return {}; }
__DEVICE coalesced_group coalesced_threads() { return __lane_group(__activemask(), 0, 1); }
__DEVICE thread_block_tile<1> this_thread() { return thread_block_tile<1>({1u << __own_lane(), 0, 1}); }

// The caller's among the runs of `size` threads that a group falls into.
__DEVICE __lane_group __tile_of(const thread_group& parent, unsigned size) {
    if (size < 1 || size > 32 || (size & (size - 1)) != 0) __breach(__TILE_SIZE, size), size = 32;
    const unsigned index = parent.thread_rank() / size, siblings = (parent.size() + size - 1) / size;
    if (parent.__lanes == 0) {
        const unsigned present = min(parent.size() - index * size, size);
        return {~0u >> (32 - present) << __own_lane() / size * size, index, siblings};
    }
    unsigned lanes = 0;
    for (unsigned left = parent.__lanes, rank = 0; left != 0; left &= left - 1) lanes |= rank++ / size == index ? left & -left : 0;
    return {lanes, index, siblings};
}

__device__ void __tile_of_several_warps() __LACKS("tiles of over 32 threads");

template <unsigned _Size, typename _Parent> __DEVICE thread_block_tile<_Size, _Parent> tiled_partition(const _Parent& parent) {
    if constexpr (_Size > 32) __tile_of_several_warps();
    if (parent.size() % _Size != 0) __breach(__UNEVEN_TILES, parent.size(), _Size);
    return thread_block_tile<_Size, _Parent>(__tile_of(parent, _Size));
}
__DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) { return __tile_of(parent, size); }
__DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) { return __tile_of(parent, size); }

template <typename _Label> __DEVICE coalesced_group labeled_partition(const __lane_group& parent, _Label label) {
    const unsigned lanes = __match_any_sync(parent.__lanes, label);
    const unsigned firsts = __ballot_sync(parent.__lanes, thread_group::__rank_among(lanes) == 0);
    return __lane_group(lanes, __popc(firsts & ((lanes & -lanes) - 1)), __popc(firsts));
}
__DEVICE coalesced_group binary_partition(const __lane_group& parent, bool side) {
    return __lane_group(__match_any_sync(parent.__lanes, side), side, 2);
}

template <typename _Group> __DEVICE void sync(const _Group& group) { group.sync(); }
template <typename _Group> __DEVICE void synchronize(const _Group& group) { group.sync(); }
template <typename _Group> __DEVICE auto thread_rank(const _Group& group) { return group.thread_rank(); }
template <typename _Group> __DEVICE auto group_size(const _Group& group) { return group.size(); }

template <typename _Group, typename _Function, typename... _Arguments>
__DEVICE void invoke_one(const _Group& group, _Function&& function, _Arguments&&... arguments) {
    if (group.thread_rank() == 0) function(static_cast<_Arguments&&>(arguments)...);
}
template <typename _Function, typename... _Arguments>
__DEVICE auto invoke_one_broadcast(const __lane_group& group, _Function&& function, _Arguments&&... arguments) {
    decltype(function(static_cast<_Arguments&&>(arguments)...)) result{};
    if (group.thread_rank() == 0) result = function(static_cast<_Arguments&&>(arguments)...);
    return group.shfl(result, 0);
}

}  // namespace cooperative_groups
