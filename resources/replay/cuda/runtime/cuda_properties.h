// What a program can ask about its device.
#pragma once

// For the properties that are attributes too: the field, the name after "cudaDevAttr", and its number.
#define __CUDA_ATTRIBUTES(each)                                                                                      \
    each(maxThreadsPerBlock, MaxThreadsPerBlock, 1) each(maxThreadsDim[0], MaxBlockDimX, 2)                          \
    each(maxThreadsDim[1], MaxBlockDimY, 3) each(maxThreadsDim[2], MaxBlockDimZ, 4) each(maxGridSize[0], MaxGridDimX, 5) \
    each(maxGridSize[1], MaxGridDimY, 6) each(maxGridSize[2], MaxGridDimZ, 7)                                        \
    each(sharedMemPerBlock, MaxSharedMemoryPerBlock, 8) each(totalConstMem, TotalConstantMemory, 9)                  \
    each(warpSize, WarpSize, 10) each(memPitch, MaxPitch, 11) each(regsPerBlock, MaxRegistersPerBlock, 12)           \
    each(clockRate, ClockRate, 13) each(textureAlignment, TextureAlignment, 14) each(deviceOverlap, GpuOverlap, 15)  \
    each(multiProcessorCount, MultiProcessorCount, 16) each(kernelExecTimeoutEnabled, KernelExecTimeout, 17)         \
    each(integrated, Integrated, 18) each(canMapHostMemory, CanMapHostMemory, 19) each(computeMode, ComputeMode, 20) \
    each(maxTexture1D, MaxTexture1DWidth, 21) each(maxTexture2D[0], MaxTexture2DWidth, 22)                           \
    each(maxTexture2D[1], MaxTexture2DHeight, 23) each(concurrentKernels, ConcurrentKernels, 31)                     \
    each(ECCEnabled, EccEnabled, 32) each(pciBusID, PciBusId, 33) each(pciDeviceID, PciDeviceId, 34)                 \
    each(tccDriver, TccDriver, 35) each(memoryClockRate, MemoryClockRate, 36)                                        \
    each(memoryBusWidth, GlobalMemoryBusWidth, 37) each(l2CacheSize, L2CacheSize, 38)                                \
    each(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, 39) each(asyncEngineCount, AsyncEngineCount, 40)  \
    each(unifiedAddressing, UnifiedAddressing, 41) each(pciDomainID, PciDomainId, 50)                                \
    each(texturePitchAlignment, TexturePitchAlignment, 51) each(major, ComputeCapabilityMajor, 75)                   \
    each(minor, ComputeCapabilityMinor, 76) each(streamPrioritiesSupported, StreamPrioritiesSupported, 78)           \
    each(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, 81)                                           \
    each(regsPerMultiprocessor, MaxRegistersPerMultiprocessor, 82) each(managedMemory, ManagedMemory, 83)            \
    each(isMultiGpuBoard, IsMultiGpuBoard, 84) each(pageableMemoryAccess, PageableMemoryAccess, 88)                  \
    each(concurrentManagedAccess, ConcurrentManagedAccess, 89) each(cooperativeLaunch, CooperativeLaunch, 95)        \
    each(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin, 97) each(hostRegisterSupported, HostRegisterSupported, 99) \
    each(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor, 106) each(memoryPoolsSupported, MemoryPoolsSupported, 115)

#define __CUDA_ATTRIBUTE(field, name, number) cudaDevAttr##name = number,
typedef enum cudaDeviceAttr : int { __CUDA_ATTRIBUTES(__CUDA_ATTRIBUTE) } cudaDeviceAttr;
enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited, cudaComputeModeExclusiveProcess };

// With the fields that CUDA 13 dropped, which courses still print.
struct cudaDeviceProp {
    char name[256];
    struct { char bytes[16]; } uuid;
    size_t totalGlobalMem, sharedMemPerBlock, memPitch, totalConstMem, textureAlignment, texturePitchAlignment,
        surfaceAlignment, sharedMemPerMultiprocessor, sharedMemPerBlockOptin, reservedSharedMemPerBlock;
    int major, minor, regsPerBlock, regsPerMultiprocessor, warpSize, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3],
        multiProcessorCount, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, clockRate, memoryClockRate,
        memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, deviceOverlap, asyncEngineCount, concurrentKernels,
        kernelExecTimeoutEnabled, integrated, canMapHostMemory, computeMode, ECCEnabled, pciBusID, pciDeviceID, pciDomainID,
        tccDriver, unifiedAddressing, streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported,
        managedMemory, concurrentManagedAccess, pageableMemoryAccess, isMultiGpuBoard, multiGpuBoardGroupID,
        computePreemptionSupported, cooperativeLaunch, cooperativeMultiDeviceLaunch, hostRegisterSupported,
        memoryPoolsSupported, maxTexture1D, maxTexture1DLinear, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2],
        maxTexture2DLayered[3];
};

struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA, maxDynamicSharedSizeBytes, preferredShmemCarveout;
};
