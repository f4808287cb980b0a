// cuDNN's convolution with a group for each channel, by the algorithm that it finds fastest. It pads with zeros only.
#include <cudnn.h>

#include "cuda_peer.hpp"

int main(int /*argc*/, char** argv) try {
    const PeerJob job(argv[1]);
    if (job.border != cv::BORDER_CONSTANT || job.image.depth() != CV_32F) return not_offered;
    const int channels = job.image.channels();
    const cv::Size size = job.weights.size();
    cudnnHandle_t library = nullptr;
    cudnnTensorDescriptor_t frame = nullptr;
    cudnnFilterDescriptor_t mask = nullptr;
    cudnnConvolutionDescriptor_t pass = nullptr;
    check(cudnnCreate(&library));
    check(cudnnCreateTensorDescriptor(&frame));
    check(cudnnCreateFilterDescriptor(&mask));
    check(cudnnCreateConvolutionDescriptor(&pass));
    check(cudnnSetTensor4dDescriptor(frame, CUDNN_TENSOR_NHWC, CUDNN_DATA_FLOAT, 1, channels, job.image.rows,
                                     job.image.cols));
    check(cudnnSetFilter4dDescriptor(mask, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NHWC, channels, 1, size.height, size.width));
    check(cudnnSetConvolution2dDescriptor(pass, size.height / 2, size.width / 2, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION,
                                          CUDNN_DATA_FLOAT));
    check(cudnnSetConvolutionGroupCount(pass, channels));
    check(cudnnSetConvolutionMathType(pass, CUDNN_FMA_MATH));  // Tensor cores would drop 13 bits of each float.

    cudnnConvolutionFwdAlgoPerf_t best{};
    int found = 0;
    check(cudnnFindConvolutionForwardAlgorithm(library, frame, mask, pass, frame, 1, &found, &best));
    if (found == 0 || best.status != CUDNN_STATUS_SUCCESS) return not_offered;
    void* workspace = nullptr;
    check(cudaMalloc(&workspace, best.memory));
    const void* weights = on_gpu(cv::repeat(cv::Mat_<float>(cv::Mat(job.weights / job.divisor)), channels, 1));
    const float one = 1;
    const float zero = 0;
    run_passes(job, [&](const void* from, void* to) {
        check(cudnnConvolutionForward(library, &one, frame, from, mask, weights, pass, best.algo, workspace,
                                      best.memory, &zero, frame, to));
    });
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
