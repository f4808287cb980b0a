// Like the other files here, it checks itself with assert, in 2 blocks of 8x4x2 threads, and nvcc compiles it.
#include <cuda_bf16.h>

#include <cassert>

constexpr unsigned whole = 0xffffffff;

template <typename T>
__device__ void check_type(int lane, T scale) {
    const T own = T(lane + 1) * scale;
    assert(__shfl_sync(whole, own, -1) == T(32) * scale);
    assert(__shfl_xor_sync(whole, own, 5) == T((lane ^ 5) + 1) * scale);
}

__global__ void k(int* a, int* b) {
    const int me = threadIdx.x + 8 * threadIdx.y + 32 * threadIdx.z, lane = me % 32;
    const int own = 7 * lane - 50;
    for (int width = 1; width <= 32; width *= 2)
        for (int by = 0; by < 32; by += 3) {
            const int first = lane / width * width, end = first + width;
            assert(__shfl_sync(whole, own, by, width) == 7 * (first + by % width) - 50);
            assert(__shfl_up_sync(whole, own, by, width) == (lane - by >= first ? own - 7 * by : own));
            assert(__shfl_down_sync(whole, own, by, width) == (lane + by < end ? own + 7 * by : own));
            assert(__shfl_xor_sync(whole, own, by, width) == ((lane ^ by) < end ? 7 * (lane ^ by) - 50 : own));
        }
    check_type(lane, short(-3));
    check_type(lane, 0x7000000u);
    check_type(lane, -(1L << 40));
    check_type(lane, 1ULL << 57);
    check_type(lane, 0.37f);
    check_type(lane, 1e200);
    check_type(lane, __half(0.5f));
    check_type(lane, __nv_bfloat16(0.25f));
    assert(__high2float(__shfl_down_sync(whole, __floats2half2_rn(0, lane), 0)) == lane);

    assert(__ballot_sync(whole, lane % 4 == 1 ? 256 : 0) == 0x22222222);
    assert(__any_sync(whole, lane == 31) && !__any_sync(whole, lane == 32));
    assert(__all_sync(whole, lane < 32) && !__all_sync(whole, lane < 31));
    assert(__uni_sync(whole, me < 32) && !__uni_sync(whole, lane == 3));
    assert(__match_any_sync(whole, lane / 8 * 0.5f) == 0xffu << lane / 8 * 8);
    int agree;
    assert(__match_all_sync(whole, 1LL << 40, &agree) == whole && agree);
    assert(__match_all_sync(whole, (long long)(lane & 1) << 40, &agree) == 0 && !agree);
    assert(__reduce_add_sync(whole, own) == 7 * 496 - 1600);
    assert(__reduce_min_sync(whole, own) == -50 && __reduce_max_sync(whole, own) == 167);
    assert(__reduce_min_sync(whole, unsigned(own)) == 6 && __reduce_max_sync(whole, unsigned(own)) == whole);
    assert(__reduce_or_sync(whole, unsigned(lane)) == 31 && __reduce_and_sync(whole, lane | 64u) == 64);
    assert(__reduce_xor_sync(whole, lane < 3 ? 5u : 0u) == 5);
    if (lane >= 28) assert(__reduce_add_sync(0xf0000000, lane) == 118 && __ballot_sync(0xf0000000, 1) == 0xf0000000);

    assert(__syncthreads_count(me % 3 == 0 ? 9 : 0) == 22);
    assert(__syncthreads_and(me + 1) && !__syncthreads_and(me));
    assert(__syncthreads_or(me == 63) && !__syncthreads_or(me == 64));
    a[blockIdx.x * 64 + me] = 1;
}
