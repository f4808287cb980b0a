// Lets C name the runtime's types as C++ does, with no "struct" or "enum" before them.
#pragma once

#define __CUDA_NAME(kind, name) typedef kind name name;
__CUDA_NAME(struct, dim3) __CUDA_NAME(struct, cudaPitchedPtr) __CUDA_NAME(struct, cudaExtent) __CUDA_NAME(struct, cudaPos)
__CUDA_NAME(struct, cudaMemLocation) __CUDA_NAME(struct, cudaPointerAttributes) __CUDA_NAME(struct, cudaMemcpy3DParms)
__CUDA_NAME(struct, cudaResourceDesc) __CUDA_NAME(struct, cudaTextureDesc) __CUDA_NAME(struct, cudaResourceViewDesc)
__CUDA_NAME(struct, cudaDeviceProp) __CUDA_NAME(struct, cudaFuncAttributes) __CUDA_NAME(struct, cudaChannelFormatDesc)
__CUDA_NAME(struct, textureReference)
__CUDA_NAME(enum, cudaMemoryType) __CUDA_NAME(enum, cudaMemoryAdvise) __CUDA_NAME(enum, cudaMemLocationType)
__CUDA_NAME(enum, cudaFuncCache) __CUDA_NAME(enum, cudaSharedMemConfig) __CUDA_NAME(enum, cudaFuncAttribute)
__CUDA_NAME(enum, cudaSharedCarveout) __CUDA_NAME(enum, cudaLimit) __CUDA_NAME(enum, cudaResourceType)
__CUDA_NAME(enum, cudaComputeMode) __CUDA_NAME(enum, cudaTextureReadMode) __CUDA_NAME(enum, cudaTextureAddressMode)
__CUDA_NAME(enum, cudaTextureFilterMode) __CUDA_NAME(enum, cudaChannelFormatKind)
