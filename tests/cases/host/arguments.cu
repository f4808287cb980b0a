// Kernels whose results depend on every argument and variable, for the tests of generated host code.
#define X int(blockIdx.x * blockDim.x + threadIdx.x)
#define Y int(blockIdx.y * blockDim.y + threadIdx.y)

__constant__ float weights[25];
namespace tables {
__constant__ int offsets[2] = {0, 0};
}
__constant__ int gain;
__device__ int counts[4];

__global__ void symbols(const unsigned char* __restrict__ in, unsigned char* out, int width) {
    out[Y * width + X] = int(in[Y * width + X] * weights[8] * gain + tables::offsets[1]) % 256;
}

__global__ void count(const unsigned char* in) {
    if (X == 0) counts[in[0] % 4] += in[1] + 1;
}

enum Mode { plain, doubled };
struct Size { short width; long long height; };
struct Picture : Size {
    Picture() = delete;
    char tag;
    const unsigned char* data;
    const int* rows[2];
    cudaTextureObject_t texture;
};

template <int Step>
__global__ void structs(Picture in, unsigned char* out, Mode mode, int3 three, size_t wide) {
    out[Y * in.width + X] = in.data[Y * in.width + X] * (mode == doubled ? 2 : 1) + in.rows[1][1] + in.height + in.tag +
                            three.z + (wide >> 40) + tex2D<unsigned char>(in.texture, X - Step, Y);
}

__global__ void textures(cudaTextureObject_t flat, cudaTextureObject_t plane, unsigned char* out, int width) {
    out[Y * width + X] = int(tex2D<float>(plane, X - 2, Y + 1) * 255 + 0.5f) ^ tex1Dfetch<unsigned char>(flat, X * Y);
}
