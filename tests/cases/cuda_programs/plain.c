// So may C.
#include <cuda.h>
#include <cuda_runtime.h>

int from_c(void) {
    struct cudaDeviceProp device;
    const enum cudaMemcpyKind up = cudaMemcpyHostToDevice;
    cudaEvent_t copied;
    int2 *on_device, *pinned, got;
    cudaGetDeviceProperties(&device, 0);
    cudaEventCreate(&copied);
    cudaMalloc((void**)&on_device, sizeof got);
    cudaMallocHost((void**)&pinned, sizeof got);
    *pinned = make_int2(device.warpSize, 10);
    cudaMemcpyAsync(on_device, pinned, sizeof got, up, 0);
    cudaEventRecord(copied, 0);
    cudaMemcpy(&got, on_device, sizeof got, cudaMemcpyDeviceToHost);
    return cudaGetLastError() == cudaSuccess ? got.x + got.y : 0;
}
