// A right program that uses each kind of memory, and tests its own results.
#include <cooperative_groups.h>
#include <cuda.h>

#include <cassert>
#include <cmath>
#include <numeric>
#include <thread>
#include <vector>

using namespace std;
#define OK(call) assert((call) == cudaSuccess)

int sum_in_other_file(int* on_device);
void host_only(int* on_device);
extern "C" int from_c();

template <typename T>
T read(const T* on_device) {
    T value;
    OK(cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

static __global__ void twin(int* to) { *to = 1; }
namespace deep {
template <int factor, typename T>
__global__ void scale(T* at) { *at *= factor; }
__device__ int counter = 40;
}  // namespace deep
__device__ int counter;
__constant__ float weights[3] = {1, 2, 3};
__managed__ int both = 7;
__global__ void set(float* at, float value) { *at = std::sqrt(value) + sqrt(value) + std::floor(0.5F) + std::abs(-1); }
__global__ void set(int* at, int value) { *at = value; }
__global__ void count() { deep::counter += weights[0] + weights[2], ++counter, both *= 2; }
template <typename Work>
__global__ void apply(Work work) { work(); }

void kernels_and_symbols() {
    int* number;
    float* real;
    OK(cudaMalloc(&number, 8));
    OK(cudaMalloc(&real, 4));
    twin<<<1, 1>>>(number);
    deep::scale<3><<<1, 1>>>(number);
    deep::scale<5><<<1, 1>>>(number);
    assert(sum_in_other_file(number) == 15 + 100);
    host_only(number);
    assert(read(number) == 0);
    set<<<1, 1>>>(real, 16.0F);
    set<<<1, 1>>>(number + 1, 6);
    apply<<<1, 1>>>([=] __device__() { *number = number[1] + *real; });
    assert(read(number) == 15);

    const float ten = 10;
    int got[2];
    assert(both++ == 7);
    OK(cudaMemcpyToSymbol(weights, &ten, 4, 8));
    count<<<1, 1>>>();
    OK(cudaMemcpyFromSymbol(got, deep::counter, 4));
    OK(cudaGetSymbolAddress((void**)&number, counter));
    assert(got[0] == 51 && read(number) == 1 && both == 16);
}

struct Node {
    int value;
    Node* next;
};
__global__ void reverse_list(Node* head, Node** to) {
    for (*to = nullptr; head;) {
        Node* next = head->next;
        head->value *= 2, head->next = *to, *to = head, head = next;
    }
}

void shared_memory() {
    Node *head = nullptr, **result;
    for (int value = 1; value <= 3; ++value) {
        Node* node;
        OK(cudaMallocManaged(&node, sizeof *node));
        *node = {value, head};
        head = node;
    }
    OK(cudaHostAlloc(&result, sizeof *result, cudaHostAllocMapped));
    reverse_list<<<1, 1>>>(head, result);
    OK(cudaDeviceSynchronize());
    assert((*result)->value == 2 && (*result)->next->value == 4 && (*result)->next->next == head && !head->next);
    OK(cudaFree(head));
    OK(cudaFreeHost(result));
}

__global__ void sample(cudaTextureObject_t volume, cudaTextureObject_t plane, cudaSurfaceObject_t surface, cudaPitchedPtr box, float* to) {
    to[0] = tex3D<float>(volume, 1.5F, 2.5F, 1.5F);
    to[1] = tex2D<float>(plane, 1, 0.5F);
    to[2] = tex2D<float>(plane, -3, 1.5F);
    to[3] = ((float*)((char*)box.ptr + (1 * box.ysize + 2) * box.pitch))[3];
    surf2Dwrite(99.0F, surface, 2 * sizeof(float), 1);
}

texture<unsigned char, 1, cudaReadModeNormalizedFloat> line;
__global__ void sample_line(float* to) { *to = tex1Dfetch(line, 1); }

void textures() {
    vector<float> ramp(4 * 3 * 2);
    iota(ramp.begin(), ramp.end(), 0);
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t volume, plane, drawn;
    cudaPitchedPtr box;
    float* out;
    OK(cudaMalloc(&out, 16));
    OK(cudaMalloc3D(&box, make_cudaExtent(16, 3, 2)));
    OK(cudaMalloc3DArray(&volume, &format, make_cudaExtent(4, 3, 2)));
    OK(cudaMallocArray(&plane, &format, 4, 3));
    OK(cudaMallocArray(&drawn, &format, 4, 3, cudaArraySurfaceLoadStore));
    OK(cudaMemcpy2DToArray(plane, 0, 0, ramp.data(), 16, 16, 3, cudaMemcpyHostToDevice));
    cudaMemcpy3DParms up{}, across{};
    up.srcPtr = make_cudaPitchedPtr(ramp.data(), 16, 4, 3), up.dstPtr = box, up.extent = {16, 3, 2}, up.kind = cudaMemcpyHostToDevice;
    across.srcPtr = box, across.dstArray = volume, across.extent = {4, 3, 2}, across.kind = cudaMemcpyDefault;
    OK(cudaMemcpy3D(&up));
    OK(cudaMemcpy3D(&across));

    cudaTextureObject_t objects[2];
    cudaSurfaceObject_t surface;
    cudaResourceDesc resource{};
    cudaTextureDesc settings{};
    settings.filterMode = cudaFilterModeLinear;
    for (int index : {0, 1}) {
        resource.res.array.array = index == 0 ? volume : plane;
        OK(cudaCreateTextureObject(&objects[index], &resource, &settings, nullptr));
    }
    resource.res.array.array = drawn;
    OK(cudaCreateSurfaceObject(&surface, &resource));
    sample<<<1, 1>>>(objects[0], objects[1], surface, box, out);
    assert(read(out) == 21 && read(out + 1) == 0.5 && read(out + 2) == 4 && read(out + 3) == 23);
    OK(cudaMemcpy2DFromArray(ramp.data(), 4, drawn, 8, 1, 4, 1, cudaMemcpyDeviceToHost));
    assert(ramp[0] == 99);
    OK(cudaMemset2D(box.ptr, box.pitch, 51, 2, 2));
    OK(cudaBindTexture(nullptr, line, box.ptr, 2));
    sample_line<<<1, 1>>>(out);
    assert(read(out) == 0.2F);
}

__global__ void rotate_blocks(int* at) {
    const int next = (at[blockIdx.x] = blockIdx.x, cooperative_groups::this_grid().sync(), at[(blockIdx.x + 1) % gridDim.x]);
    if (blockIdx.x == 1) printf("block 1 saw %d\n", next);
}

void cooperation() {
    cudaDeviceProp device;
    int blocks, *numbers;
    OK(cudaGetDeviceProperties(&device, 0));
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, rotate_blocks, 1, 0));
    assert(device.major == 8 && device.minor == 6 && device.cooperativeLaunch);
    blocks *= device.multiProcessorCount;
    OK(cudaMalloc(&numbers, blocks * sizeof(int)));
    void* arguments[] = {&numbers};
    cudaEvent_t start, stop;
    OK(cudaEventCreate(&start));
    OK(cudaEventCreate(&stop));
    OK(cudaEventRecord(start));
    OK(cudaLaunchCooperativeKernel((void*)rotate_blocks, blocks, 1, arguments));
    OK(cudaEventRecord(stop));
    printf("launched\n");
    OK(cudaEventSynchronize(stop));
    float milliseconds = 0;
    OK(cudaEventElapsedTime(&milliseconds, start, stop));
    assert(milliseconds > 0);
}

int main() {
    thread(kernels_and_symbols).join();
    shared_memory();
    textures();
    cooperation();
    assert(from_c() == 42);
    printf("all right\n");
}
