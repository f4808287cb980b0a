// The filter on a CUDA device: one or two launches a pass, between two pitched frames that stay there.
#include "direct.cuh"
#include "separable.cuh"
#include "stages.hpp"
#include "tiled.cuh"

static void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

// Pitched memory, and a texture object that reads it.
template <typename Sample>
struct Frame {
    Sample* samples = nullptr;
    size_t pitch = 0;
    cudaTextureObject_t texture = 0;

    explicit Frame(Shape shape) {
        check(cudaMallocPitch(&samples, &pitch, shape.width * shape.channels * sizeof(Sample), shape.height));
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypePitch2D;
        resource.res.pitch2D.devPtr = samples;
        resource.res.pitch2D.desc = cudaCreateChannelDesc<Sample>();
        resource.res.pitch2D.width = shape.width * shape.channels;
        resource.res.pitch2D.height = shape.height;
        resource.res.pitch2D.pitchInBytes = pitch;
        cudaTextureDesc reading{};
        reading.addressMode[0] = reading.addressMode[1] = cudaAddressModeClamp;
        reading.filterMode = cudaFilterModePoint;
        reading.readMode = cudaReadModeElementType;
        check(cudaCreateTextureObject(&texture, &resource, &reading, nullptr));
    }
    Frame(const Frame&) = delete;
    ~Frame() {
        cudaDestroyTextureObject(texture);
        cudaFree(samples);
    }
};

static float* device_copy(const float* values, int count) {
    float* copy = nullptr;
    check(cudaMalloc(&copy, count * sizeof(float)));
    check(cudaMemcpy(copy, values, count * sizeof(float), cudaMemcpyHostToDevice));
    return copy;
}

// Runs all passes of a stage, and leaves the result in `from`.
template <typename Sample>
static void run_stage(Frame<Sample>*& from, Frame<Sample>*& to, const Stage& stage, Shape shape) {
    const Method method = stage.method_for(shape);
    float* weights = method == SEPARABLE ? device_copy(stage.factors, stage.factor_count())
                                         : device_copy(stage.weights, stage.weight_count());
    float* row_sums = nullptr;
    if (method == SEPARABLE) check(cudaMalloc(&row_sums, sizeof(float) * shape.width * shape.height * shape.channels));

    // A block may have 1,024 threads at most, however wide the image is.
    const dim3 block = method == TILED ? dim3(TILE, TILE) : dim3(32, 8);
    const dim3 grid((shape.width + block.x - 1) / block.x, (shape.height + block.y - 1) / block.y,
                    method == DIRECT ? 1 : shape.channels);
    // __syncthreads holds only one block, so each pass needs a launch of its own.
    for (int pass = 0; pass < stage.passes; ++pass) {
        if (method == SEPARABLE) {
            along_rows<Sample><<<grid, block>>>(from->texture, row_sums, weights, stage.pass, shape);
            down_columns<<<grid, block>>>(from->texture, row_sums, to->samples, to->pitch, weights, stage.pass, shape);
        } else if (method == TILED) {
            const size_t tile_bytes = stage.tile_size() * sizeof(float);
            tiled<<<grid, block, tile_bytes>>>(from->texture, to->samples, to->pitch, weights, stage.pass, shape);
        } else {
            direct<<<grid, block>>>(from->texture, to->samples, to->pitch, weights, stage.pass, shape);
        }
        check(cudaGetLastError());
        std::swap(from, to);
    }
    check(cudaFree(row_sums));
    check(cudaFree(weights));
}

template <typename Sample>
static cv::Mat filter_as(const cv::Mat& image, Shape shape) {
    Frame<Sample> first(shape), second(shape);
    Frame<Sample>*from = &first, *to = &second;
    const size_t row_bytes = image.cols * image.elemSize();
    check(cudaMemcpy2D(from->samples, from->pitch, image.data, image.step[0], row_bytes, image.rows, cudaMemcpyHostToDevice));

    for (const Stage& stage : stages) run_stage(from, to, stage, shape);

    cv::Mat result(image.size(), image.type());
    check(cudaMemcpy2D(result.data, result.step[0], from->samples, from->pitch, row_bytes, image.rows, cudaMemcpyDeviceToHost));
    return result;
}

cv::Mat filter(const cv::Mat& image, Shape shape) {
    if (image.depth() == CV_8U) return filter_as<unsigned char>(image, shape);
    return image.depth() == CV_16U ? filter_as<unsigned short>(image, shape) : filter_as<float>(image, shape);
}
