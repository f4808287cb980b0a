// Its kernel has the same name as one in features.cu.
static __global__ void twin(int* to) { *to += OFFSET; }

int sum_in_other_file(int* on_device) {
    int sum = 0;
    twin<<<1, 1>>>(on_device);
    cudaMemcpy(&sum, on_device, sizeof sum, cudaMemcpyDeviceToHost);
    return sum;
}
