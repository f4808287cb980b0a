// Memory that the host shares with the device. The marks are those of mistakes.cu.
#include <assert.h>
#include <fcntl.h>
#include <unistd.h>

#include <fstream>

typedef unsigned char uchar;
const int cols = 100, rows = 96, bytes = cols * rows;
bool mended;
int sum;
uchar plain[bytes];
__managed__ int total;

__global__ void fill(uchar* to) {
    const int x = blockIdx.x * 16 + threadIdx.x;
    if (x < cols) to[blockIdx.y * cols + x] = x;
}
__global__ void fill_pixels(uchar4* to) { to[threadIdx.x] = {1, 2, 3, 4}; }
__global__ void never(const uchar* from, int* to) { *to = from[0] ? 1 : 2; }             // unwritten-read
__global__ void partly(const uchar* from, int* to) { *to = from[bytes - 1] ? 1 : 2; }    // unwritten-read
__global__ void uploaded(const uchar* from, int* to) { *to = from[bytes - 1] ? 1 : 2; }  // unwritten-read
__global__ void add_up(const uchar* from, int step, int* to) {
    *to = 0;
    for (int at = 0; at < bytes; at += step) *to += from[at];
}
__global__ void set_total() { total = 5; }

uchar* managed() {
    uchar* picture;
    cudaMallocManaged(&picture, bytes);
    return picture;
}

uchar* filled() {
    uchar* picture = managed();
    fill<<<dim3(cols / 16 + mended, rows), 16>>>(picture);
    cudaDeviceSynchronize();
    return picture;
}

void unwritten_input(int* result) {
    uchar *input = managed(), *pinned, *on_device;
    if (mended) input[0] = 0;
    never<<<1, 1>>>(input, result);
    cudaDeviceSynchronize();
    for (int at = 0; at < bytes - !mended; ++at) input[at] = 0;
    partly<<<1, 1>>>(input, result);
    cudaMallocHost(&pinned, bytes);
    cudaMalloc(&on_device, bytes);
    memset(pinned, 0, bytes - !mended);
    cudaMemcpy(on_device, pinned, bytes, cudaMemcpyHostToDevice);
    uploaded<<<1, 1>>>(on_device, result);
}

void unwritten_output(FILE* file) {
    const uchar* output = filled();
    for (int at = 0; at < bytes; ++at) sum += output[at];  // unwritten-output
    memcpy(plain, filled(), bytes);                        // unwritten-output
    fwrite(filled(), 1, bytes, file);                      // unwritten-output
    uchar4* pixels = (uchar4*)managed();
    fill_pixels<<<1, 31 + mended>>>(pixels);
    cudaDeviceSynchronize();
    const uchar4 last = pixels[31];  // unwritten-output
    sum += last.x;
    // What is not read need not be written.
    sum += filled()[cols];
}

void expect_sum(const uchar* picture, int step, int* result) {
    int wanted = 0, got = 0;
    for (int at = 0; at < bytes; at += step) wanted += picture[at];
    add_up<<<1, 1>>>(picture, step, result);
    cudaMemcpy(&got, result, sizeof got, cudaMemcpyDeviceToHost);
    assert(got == wanted);
}

void right_input(int* result) {
    // Values that equal whatever the memory held.
    volatile uchar* same = managed();
    for (int at = 0; at < bytes; at += 20) same[at] = same[at];
    expect_sum((uchar*)same, 20, result);
    uchar* picture = managed();
    memcpy(plain, picture, bytes), memcpy(picture, plain, bytes);
    expect_sum(picture, 1, result);
    picture = managed();
    assert(read(open("/dev/zero", O_RDONLY), picture, bytes) == bytes);
    expect_sum(picture, 1, result);
    picture = managed();
    assert(fread(picture, 1, bytes, fopen("/dev/zero", "r")) == bytes);
    expect_sum(picture, 1, result);
    // The C library's own stores are not heard of. One in 254 equals what was there.
    picture = managed();
    for (int at = 0; at < bytes; at += 8) snprintf((char*)picture + at, 8, "%07d", at * 997);
    expect_sum(picture, 1, result);
    // Too many pieces to send one by one.
    picture = managed();
    for (int at = 0; at < bytes; at += 2) picture[at] = at;
    expect_sum(picture, 2, result);
}

void early_touches(FILE* file) {
    set_total<<<1, 1>>>();
    if (mended) cudaDeviceSynchronize();
    sum += total;  // unordered-commands

    uchar *on_device, *pinned;
    cudaMalloc(&on_device, bytes);
    cudaMemset(on_device, 7, bytes);
    cudaHostRegister(plain + 8, 8, 0);
    cudaMemcpyAsync(plain + 8, on_device, 8, cudaMemcpyDeviceToHost);
    sum += plain[7] + plain[16];
    if (mended) cudaDeviceSynchronize();
    sum += plain[8];  // unordered-commands

    cudaMallocHost(&pinned, bytes);
    memset(pinned, 0, bytes);
    const auto start_copy = [&] {
        cudaMemcpyAsync(pinned + 8, on_device, bytes - 8, cudaMemcpyDeviceToHost);
        if (mended) cudaDeviceSynchronize();
    };
    start_copy();
    assert(write(fileno(file), pinned, 8) == 8);
    assert(write(fileno(file), pinned, bytes) == bytes);  // unordered-commands
    start_copy();
    assert(fwrite(pinned, 1, bytes, file) == bytes);  // unordered-commands
    start_copy();
    assert(std::ofstream("/dev/null").write((char*)pinned, bytes));  // unordered-commands
    start_copy();
    assert(read(open("/dev/zero", O_RDONLY), pinned, bytes) == bytes);  // unordered-commands
}

int main(int, char** word) {
    mended = strcmp(word[1], "mended") == 0;
    int* result;
    FILE* file = tmpfile();
    cudaMalloc(&result, sizeof *result);
    unwritten_input(result), unwritten_output(file), right_input(result), early_touches(file);
}
