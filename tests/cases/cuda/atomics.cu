#include <cuda_bf16.h>

#include <cassert>
#include <cuda/atomic>
#include <cuda/std/atomic>

template <typename T>
__device__ void check_integers(T* at) {
    *at = 12;
    assert(atomicMin(at, T(10)) == 12 && atomicMax(at, T(14)) == 10 && atomicAnd(at, T(7)) == 14);
    assert(atomicOr_block(at, T(1)) == 6 && atomicXor_system(at, T(12)) == 7 && atomicAdd(at, T(4)) == 11);
    assert(atomicCAS(at, T(1), T(2)) == 15 && atomicCAS_block(at, T(15), T(3)) == 15 && atomicExch(at, T(-1)) == 3);
    assert(atomicMax(at, T(5)) == T(-1) && *at == (T(-1) < T(1) ? T(5) : T(-1)));
}

template <typename T>
__device__ void check_floats(T* at) {
    *at = T(1.5f);
    assert(atomicAdd(at, T(0.25f)) == T(1.5f) && *at == T(1.75f));
}

__device__ cuda::atomic<int, cuda::thread_scope_device> lock;
__device__ cuda::std::atomic<unsigned> arrivals;

__global__ void k(int* a, int* b) {
    const int me = blockIdx.x * 64 + threadIdx.x + 8 * threadIdx.y + 32 * threadIdx.z;
    void* own = b + 4 + 2 * me;
    check_integers((int*)own);
    check_integers((unsigned*)own);
    check_integers((unsigned long long*)own);
    check_floats((float*)own);
    check_floats((double*)own);
    check_floats((__half*)own);
    check_floats((__nv_bfloat16*)own);
    unsigned* counter = (unsigned*)own;
    *counter = 2;
    assert(atomicInc(counter, 3) == 2 && atomicInc(counter, 3) == 3 && atomicDec(counter, 9) == 0);
    assert(atomicSub(counter, 2) == 9 && atomicDec(counter, 5) == 7 && *counter == 5);

    cuda::atomic_ref<unsigned, cuda::thread_scope_block> reference(*counter);
    unsigned expected = 4;
    assert(!reference.compare_exchange_strong(expected, 8) && expected == 5);
    assert(reference.compare_exchange_strong(expected, 8, cuda::memory_order_release) && reference == 8);
    assert((reference += 2) == 10 && reference-- == 10 && reference.fetch_min(3) == 9 && reference.exchange(1) == 3);
    int** slot = (int**)own;
    *slot = a;
    assert(cuda::atomic_ref<int*>(*slot).fetch_add(3) == a && *slot == a + 3);

    while (lock.exchange(1, cuda::memory_order_acquire) == 1) {}
    ++b[0];
    lock.store(0, cuda::memory_order_release);
    cuda::atomic_thread_fence(cuda::memory_order_release, cuda::thread_scope_device);
    if (arrivals.fetch_add(1, cuda::std::memory_order_relaxed) % 128 == 127) {
        cuda::std::atomic_thread_fence(cuda::std::memory_order_acquire);
        assert(b[0] == 128);
    }
    a[me] = 1;
}
