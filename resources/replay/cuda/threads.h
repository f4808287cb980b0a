// Where a thread is, and how a block's threads wait for each other.
#pragma once

template <int _What>
struct __index {
    __declspec(property(get = __x)) unsigned x;
    __declspec(property(get = __y)) unsigned y;
    __declspec(property(get = __z)) unsigned z;
    static __device__ unsigned __x() { return __replay_query(_What, 0); }
    static __device__ unsigned __y() { return __replay_query(_What, 1); }
    static __device__ unsigned __z() { return __replay_query(_What, 2); }
    __device__ operator uint3() const { return {x, y, z}; }
    __device__ operator dim3() const { return {x, y, z}; }
};
static const __device__ __index<__LOCAL_ID> threadIdx;
static const __device__ __index<__GROUP_ID> blockIdx;
static const __device__ __index<__LOCAL_SIZE> blockDim;
static const __device__ __index<__GROUP_COUNT> gridDim;
constexpr int warpSize = 32;

// Asks about an axis without making the kernel look as if it had that axis, which would mislead a guessed launch.
#define __ALONG(what, axis) (unsigned)__replay_query(what + __IN_PASSING, axis)
#define __VOLUME(what) (1ULL * __ALONG(what, 0) * __ALONG(what, 1) * __ALONG(what, 2))
#define __RANK(id, size) (__ALONG(id, 0) + __ALONG(size, 0) * (__ALONG(id, 1) + 1ULL * __ALONG(size, 1) * __ALONG(id, 2)))
__DEVICE unsigned __rank_in_block() { return __RANK(__LOCAL_ID, __LOCAL_SIZE); }
__DEVICE unsigned __own_lane() { return __rank_in_block() % 32; }

enum { __ALL_MEMORY = 3 };
#define __syncthreads() __replay_barrier(__ALL_MEMORY)

__DEVICE int __sync_and_reduce(int operation, bool value) {
    __syncthreads();
    return __replay_collect(__GROUP_SCOPE, 0, __REDUCE, operation, __U32, value, 0);
}
__DEVICE int __syncthreads_count(int predicate) { return __sync_and_reduce(__ADD, predicate); }
__DEVICE int __syncthreads_and(int predicate) { return __sync_and_reduce(__AND, predicate); }
__DEVICE int __syncthreads_or(int predicate) { return __sync_and_reduce(__OR, predicate); }

__DEVICE void __threadfence_block() { __replay_fence(__ALL_MEMORY, __ATOMIC_SEQ_CST, __GROUP_SCOPE); }
__DEVICE void __threadfence() { __replay_fence(__ALL_MEMORY, __ATOMIC_SEQ_CST, __DEVICE_SCOPE); }
__DEVICE void __threadfence_system() { __threadfence(); }
