// Each error's name after "cudaError", its number, and its description.
#pragma once

#define __CUDA_ERRORS(each)                                                                        \
    each(InvalidValue, 1, "invalid argument")                                                      \
    each(MemoryAllocation, 2, "out of memory")                                                     \
    each(InitializationError, 3, "initialization error")                                           \
    each(CudartUnloading, 4, "driver shutting down")                                               \
    each(InvalidConfiguration, 9, "invalid configuration argument")                                \
    each(InvalidPitchValue, 12, "invalid pitch argument")                                          \
    each(InvalidSymbol, 13, "invalid device symbol")                                               \
    each(InvalidHostPointer, 16, "invalid host pointer")                                           \
    each(InvalidDevicePointer, 17, "invalid device pointer")                                       \
    each(InvalidTexture, 18, "invalid texture reference")                                          \
    each(InvalidChannelDescriptor, 20, "invalid channel descriptor")                               \
    each(InvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                          \
    each(InvalidFilterSetting, 26, "linear filtering not supported for non-float type")            \
    each(InvalidNormSetting, 27, "read as normalized float not supported for data type")           \
    each(InsufficientDriver, 35, "CUDA driver version is insufficient for CUDA runtime version")   \
    each(DevicesUnavailable, 46, "CUDA-capable device(s) is/are busy or unavailable")              \
    each(MissingConfiguration, 52, "__global__ function call is not configured")                   \
    each(InvalidDeviceFunction, 98, "invalid device function")                                     \
    each(NoDevice, 100, "no CUDA-capable device is detected")                                      \
    each(InvalidDevice, 101, "invalid device ordinal")                                             \
    each(NoKernelImageForDevice, 209, "no kernel image is available for execution on the device")  \
    each(InvalidResourceHandle, 400, "invalid resource handle")                                    \
    each(NotReady, 600, "device not ready")                                                        \
    each(IllegalAddress, 700, "an illegal memory access was encountered")                          \
    each(LaunchOutOfResources, 701, "too many resources requested for launch")                     \
    each(LaunchTimeout, 702, "the launch timed out and was terminated")                            \
    each(PeerAccessAlreadyEnabled, 704, "peer access is already enabled")                          \
    each(Assert, 710, "device-side assert triggered")                                              \
    each(HostMemoryAlreadyRegistered, 712, "part or all of the requested memory range is already mapped") \
    each(HostMemoryNotRegistered, 713, "pointer does not correspond to a registered memory region") \
    each(MisalignedAddress, 716, "misaligned address")                                             \
    each(LaunchFailure, 719, "unspecified launch failure")                                         \
    each(CooperativeLaunchTooLarge, 720, "too many blocks in cooperative launch")                  \
    each(NotPermitted, 800, "operation not permitted")                                             \
    each(NotSupported, 801, "operation not supported")                                             \
    each(Unknown, 999, "unknown error")

#define __CUDA_ERROR(name, number, text) cudaError##name = number,
enum cudaError : int {
    cudaSuccess, __CUDA_ERRORS(__CUDA_ERROR)
    // No call gives these, but old copies of helper_cuda.h name them all.
    cudaErrorProfilerDisabled = 5, cudaErrorProfilerNotInitialized = 6, cudaErrorProfilerAlreadyStarted = 7,
    cudaErrorProfilerAlreadyStopped = 8, cudaErrorInvalidTextureBinding = 19, cudaErrorAddressOfConstant = 22,
    cudaErrorTextureFetchFailed = 23, cudaErrorTextureNotBound = 24, cudaErrorSynchronizationError = 25,
    cudaErrorMixedDeviceExecution = 28, cudaErrorNotYetImplemented = 31, cudaErrorMemoryValueTooLarge = 32,
    cudaErrorInvalidSurface = 37, cudaErrorDuplicateVariableName = 43, cudaErrorDuplicateTextureName = 44,
    cudaErrorDuplicateSurfaceName = 45, cudaErrorIncompatibleDriverContext = 49, cudaErrorPriorLaunchFailure = 53,
    cudaErrorLaunchMaxDepthExceeded = 65, cudaErrorLaunchFileScopedTex = 66, cudaErrorLaunchFileScopedSurf = 67,
    cudaErrorSyncDepthExceeded = 68, cudaErrorLaunchPendingCountExceeded = 69, cudaErrorStartupFailure = 127,
    cudaErrorInvalidKernelImage = 200, cudaErrorMapBufferObjectFailed = 205, cudaErrorUnmapBufferObjectFailed = 206,
    cudaErrorECCUncorrectable = 214, cudaErrorUnsupportedLimit = 215, cudaErrorDeviceAlreadyInUse = 216,
    cudaErrorPeerAccessUnsupported = 217, cudaErrorInvalidPtx = 218, cudaErrorInvalidGraphicsContext = 219,
    cudaErrorNvlinkUncorrectable = 220, cudaErrorJitCompilerNotFound = 221, cudaErrorSharedObjectSymbolNotFound = 302,
    cudaErrorSharedObjectInitFailed = 303, cudaErrorOperatingSystem = 304, cudaErrorPeerAccessNotEnabled = 705,
    cudaErrorSetOnActiveProcess = 708, cudaErrorTooManyPeers = 711, cudaErrorHardwareStackError = 714,
    cudaErrorIllegalInstruction = 715, cudaErrorInvalidAddressSpace = 717, cudaErrorInvalidPc = 718,
    cudaErrorApiFailureBase = 10000
};
typedef enum cudaError cudaError_t;
