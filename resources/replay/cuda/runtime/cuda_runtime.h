// Goes in front of each CUDA file of a whole program, on both sides, with the real standard headers.
#pragma once
#define __CUDA_RUNTIME_H__

#ifdef __CUDA__
#define __REPLAY_HOST_CODE
#include <stddef.h>
#include "../keywords.h"
#include "../device.h"
#include "../rare.h"
// Before the real headers, whose constexpr functions of these names then stay on the host.
#define __IN_STD(name, length) using ::name, ::name##f;
namespace std {
__COMMON_MATH(__IN_STD, __IN_STD) __RARE_MATH(__IN_STD, __IN_STD)
__IN_STD(fma, ) __IN_STD(lround, ) __IN_STD(lrint, ) __IN_STD(llround, ) __IN_STD(llrint, ) __IN_STD(nearbyint, )
__IN_STD(ldexp, ) __IN_STD(frexp, ) __IN_STD(modf, ) __IN_STD(remquo, ) __IN_STD(ilogb, )
}  // namespace std
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __REPLAY_RELOCATABLE
// Clang registers a file only if it has a kernel or a variable, and others may need its functions.
static __device__ __attribute__((used)) char __cudaKeepFile;
#endif
// CUDA gives the host these too.
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
#endif

#include "cuda_runtime_api.h"
#ifdef __cplusplus
#include "cuda_wrappers.h"
#endif

// Buffers are named after the variables that hold them.
#ifdef __cplusplus
#define __CUDA_NAMED(name, ...) cudaError_t((__cudaNameNext(#__VA_ARGS__), name(__VA_ARGS__)))
#else
#define __CUDA_NAMED(name, ...) (__cudaNameNext(#__VA_ARGS__), name(__VA_ARGS__))
#endif
#define cudaMalloc(...) __CUDA_NAMED(cudaMalloc, __VA_ARGS__)
#define cudaMallocAsync(...) __CUDA_NAMED(cudaMallocAsync, __VA_ARGS__)
#define cudaMallocPitch(...) __CUDA_NAMED(cudaMallocPitch, __VA_ARGS__)
#define cudaMalloc3D(...) __CUDA_NAMED(cudaMalloc3D, __VA_ARGS__)
#define cudaMallocArray(...) __CUDA_NAMED(cudaMallocArray, __VA_ARGS__)
#define cudaMalloc3DArray(...) __CUDA_NAMED(cudaMalloc3DArray, __VA_ARGS__)
#define cudaMallocManaged(...) __CUDA_NAMED(cudaMallocManaged, __VA_ARGS__)
#define cudaMallocHost(...) __CUDA_NAMED(cudaMallocHost, __VA_ARGS__)
#define cudaHostAlloc(...) __CUDA_NAMED(cudaHostAlloc, __VA_ARGS__)
