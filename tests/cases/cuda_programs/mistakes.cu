// Each marked line has a fault of that kind, which the word "mended" takes away. Those marked with a scene's name end
// the program's use of its device, so they run only when that is named.
#include <assert.h>

const int count = 2048, bytes = count * sizeof(int);
int values[count];
bool mended;

__global__ void fill(int* to) { to[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
__global__ void add(const int* from, int* to) { to[threadIdx.x] = from[threadIdx.x] + 1; }
__global__ void last_of(const int* from, int* to) { *to = from[count - 1] ? 1 : 2; }  // unwritten-read
__global__ void first_of(const int* from, int* to) { *to = *from; }                   // out-of-bounds
__global__ void follow(int* const* holder) { **holder = 1; }                          // shallow: host-pointer
__global__ void insist(bool holds) { assert(holds); }                                 // assert: failed-assert
__global__ void __launch_bounds__(64) narrow() {}
__constant__ int table[4];

int* written() {
    int* buffer;
    cudaMalloc(&buffer, bytes);
    cudaMemcpy(buffer, values, bytes, cudaMemcpyHostToDevice);
    return buffer;
}

void refusals() {
    int* a = written();
    for (int turn = 0; turn < 3; ++turn) fill<<<1, mended ? 1024 : 2048>>>(a);  // refused-call
    assert(cudaGetLastError() == (mended ? cudaSuccess : cudaErrorInvalidConfiguration) && cudaGetLastError() == cudaSuccess);
    fill<<<mended ? 1 : 0, 32>>>(a);                                                          // refused-call
    fill<<<1, 32, mended ? 48 << 10 : 49 << 10>>>(a);                                         // refused-call
    narrow<<<1, mended ? 64 : 65>>>();                                                        // refused-call
    cudaMemcpy(values, a, bytes, mended ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice);   // refused-call
    cudaMemcpy(a + !mended, values, bytes, cudaMemcpyHostToDevice);                           // refused-call
    cudaMemcpy2D(a, mended ? 64 : 16, values, 64, 64, 4, cudaMemcpyHostToDevice);             // refused-call
    cudaMemcpyToSymbol(table, values, mended ? 16 : 20);                                      // refused-call
    cudaMemset(mended ? a : values, 0, 4);                                                    // refused-call
    cudaFree(a + !mended);                                                                    // refused-call
}

void lifetimes() {
    int *a = written(), *b = written();
    if (!mended) cudaFree(a);
    first_of<<<1, 1>>>(a, b);
    cudaMemcpy(values, a, bytes, cudaMemcpyDeviceToHost);  // out-of-bounds
    cudaFree(a);                                           // out-of-bounds
}

void gaps() {
    int *input, *output;
    cudaMalloc((void**)&input, bytes);
    cudaMalloc(reinterpret_cast<void**>(&output), bytes);
    cudaMemcpy(input, values, mended ? bytes : count, cudaMemcpyHostToDevice);
    last_of<<<1, 1>>>(input, written());
    fill<<<mended ? 8 : 7, 256>>>(output);
    cudaMemcpy(values, output, bytes, cudaMemcpyDeviceToHost);  // unwritten-output
}

void streams() {
    int *a = written(), *b = written(), *pinned, *managed;
    cudaStream_t first, second, apart;
    cudaEvent_t done;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaStreamCreateWithFlags(&apart, mended ? cudaStreamDefault : cudaStreamNonBlocking);
    cudaEventCreate(&done);
    cudaMallocHost(&pinned, bytes);
    cudaMallocManaged(&managed, bytes);

    fill<<<1, 32, 0, first>>>(a);
    cudaEventRecord(done, first);
    if (mended) cudaStreamWaitEvent(second, done);
    add<<<1, 32, 0, second>>>(a, b);  // unordered-commands
    cudaDeviceSynchronize();

    fill<<<1, 32, 0, apart>>>(a);
    cudaMemcpy(values, a, bytes, cudaMemcpyDeviceToHost);  // unordered-commands
    cudaDeviceSynchronize();

    cudaMemcpyAsync(pinned, a, bytes, cudaMemcpyDeviceToHost, first);
    cudaStreamSynchronize(mended ? first : second);
    values[0] = pinned[5];  // unordered-commands
    cudaDeviceSynchronize();

    cudaMemcpyAsync(a, pinned, bytes, cudaMemcpyHostToDevice, first);
    values[0] = pinned[5];
    if (mended) cudaStreamSynchronize(first);
    pinned[5] = 0;  // unordered-commands
    cudaDeviceSynchronize();

    cudaMemcpyAsync(pinned, a, bytes, cudaMemcpyDeviceToHost, first);
    cudaMemcpyAsync(b, pinned, bytes, cudaMemcpyHostToDevice, mended ? first : second);  // unordered-commands
    cudaDeviceSynchronize();

    fill<<<1, 32>>>(managed);
    managed[40] = 3;
    add<<<1, 32>>>(a, managed);
    if (mended) cudaDeviceSynchronize();
    values[0] = managed[0];  // unordered-commands

    static int registered[4 * count];
    cudaHostRegister(registered, sizeof registered, 0);
    cudaMemcpyAsync(registered + count, a, bytes, cudaMemcpyDeviceToHost, first);
    if (mended) cudaStreamSynchronize(first);
    values[0] = registered[count];  // unordered-commands

    // Pageable memory is staged at once.
    cudaMemcpyAsync(a, values, bytes, cudaMemcpyHostToDevice, first);
    values[0] = 0;
}

int main(int words, char** word) {
    mended = words > 1 && strcmp(word[1], "mended") == 0;
    const auto plays = [&](const char* scene) { return mended || (words > 1 && strcmp(word[1], scene) == 0); };
    if (plays("usual")) gaps(), lifetimes(), streams(), refusals();
    if (plays("shallow")) {
        int *data = mended ? written() : values, **holder;
        cudaMalloc(&holder, sizeof data);
        cudaMemcpy(holder, &data, sizeof data, cudaMemcpyHostToDevice);
        follow<<<1, 1>>>(holder);
    }
    if (plays("assert")) insist<<<1, 1>>>(mended);
    if (plays("device")) {
        int* data = mended ? values : written();
        values[0] = data[3];  // device: host-pointer
    }
    cudaDeviceSynchronize();
    printf("%s\n", cudaGetErrorName(cudaMemcpy(values, values + 1, 4, cudaMemcpyHostToHost)));
}
