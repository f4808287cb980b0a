#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cassert>

namespace cg = cooperative_groups;

__device__ int sum_of_ranks(cg::thread_group group, int* room) {
    room[group.thread_rank()] = group.thread_rank();
    group.sync();
    int sum = 0;
    for (unsigned rank = 0; rank < group.size(); ++rank) sum += room[rank];
    cg::sync(group);
    return sum;
}

template <unsigned Size>
__device__ void check_tile(cg::thread_block_tile<Size> tile, int me) {
    const int rank = me % Size, first = me - rank;
    assert(tile.thread_rank() == rank && tile.size() == Size);
    assert(tile.shfl(me, 1) == first + 1 && tile.shfl_xor(me, 1) == (me ^ 1));
    assert(tile.shfl_up(me, 1) == max(me - 1, first) && tile.shfl_down(me, 1) == min(me + 1, first + (int)Size - 1));
    assert(tile.shfl(make_float3(0, 1, me), 0).z == first);
    assert(tile.ballot(rank == 1) == 2 && tile.any(rank == 0) && !tile.all(rank == 0));
    assert(tile.match_any(rank / 2) == 3u << rank / 2 * 2);
    assert(cg::reduce(tile, rank, cg::plus<int>()) == Size * (Size - 1) / 2);
    assert(cg::reduce(tile, me * 0.5, cg::less<double>()) == first * 0.5);
    assert(cg::inclusive_scan(tile, 2) == 2 * rank + 2 && cg::exclusive_scan(tile, rank) == rank * (rank - 1) / 2);
}

__global__ void k(int* a, int* b) {
    const int me = threadIdx.x + 8 * threadIdx.y + 32 * threadIdx.z, lane = me % 32;
    const cg::thread_block block = cg::this_thread_block();
    assert(block.thread_rank() == me && block.size() == 64 && block.group_index().x == blockIdx.x);
    const auto warp = cg::tiled_partition<32>(block);
    const cg::thread_block_tile<4> four = cg::tiled_partition<4>(warp);
    assert(warp.meta_group_rank() == me / 32 && warp.meta_group_size() == 2);
    assert(four.meta_group_rank() == lane / 4 && four.meta_group_size() == 8);
    check_tile<32>(warp, me);
    check_tile(four, me);

    __shared__ int room[64];
    assert(sum_of_ranks(block, room) == 2016);
    assert(sum_of_ranks(cg::tiled_partition(block, 8), room + me / 8 * 8) == 28);

    const cg::coalesced_group thirds = cg::labeled_partition(warp, lane % 3);
    assert(thirds.thread_rank() == lane / 3 && thirds.size() == (lane % 3 == 2 ? 10 : 11));
    assert(thirds.shfl(lane, 2) == 6 + lane % 3 && thirds.ballot(lane >= 3 && lane < 9) == 6);
    assert(cg::reduce(cg::binary_partition(warp, lane % 2), lane, cg::greater<int>()) == 30 + lane % 2);

    // Which lanes arrive together is not promised, but each gets a ticket of its own.
    if (me % 2 == 1) {
        const cg::coalesced_group here = cg::coalesced_threads();
        const int first = here.thread_rank() == 0 ? atomicAdd(b, here.size()) : 0;
        b[1 + here.shfl(first, 0) + here.thread_rank()] = 1;
    }

    const cg::grid_group grid = cg::this_grid();
    assert(grid.size() == 128 && grid.thread_rank() == blockIdx.x * 64 + me && grid.num_blocks() == 2);
    grid.sync();
    assert(b[0] == 64 && b[1 + me] == 1);
    a[grid.thread_rank()] = 1;
}
