// CUDA's own words, and the versions of the toolkit that the replay stands in for.
#pragma once

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#include "version.h"

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __device__ __attribute__((annotate("managed")))
#define __forceinline__ inline
#define __inline_hint__
#define __grid_constant__
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(n)
// Nothing declares this name, so the replay says that it lacks clusters.
#define __cluster_dims__(...) __launch_bounds__(__cluster_dims)
#define __block_size__ __cluster_dims__

#define __API inline __host__ __device__
#define __DEVICE inline __device__
// Ends the declaration of a function that the replay lacks. A kernel that calls it is incomplete, with these words.
#define __LACKS(construct) __asm__("lacks " construct)
