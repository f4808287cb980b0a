// NPP's filter with a border, which only replicates.
#include <nppi_filtering_functions.h>

#include "cuda_peer.hpp"

namespace {

template <typename Sample, typename... Rest>
void run_filter(const PeerJob& job, NppStatus (*filter)(const Sample*, Rest...)) {
    cudaDeviceProp card{};
    check(cudaGetDeviceProperties(&card, 0));
    const NppStreamContext stream{nullptr,
                                  0,
                                  card.multiProcessorCount,
                                  card.maxThreadsPerMultiProcessor,
                                  card.maxThreadsPerBlock,
                                  card.sharedMemPerBlock,
                                  card.major,
                                  card.minor,
                                  0,
                                  0};
    // NPP takes its weights in reverse order.
    cv::Mat_<float> weights = cv::Mat(job.weights / job.divisor);
    cv::flip(weights, weights, -1);
    const auto* mask = static_cast<const Npp32f*>(on_gpu(weights));
    const NppiSize size{job.image.cols, job.image.rows};
    const auto pitch = static_cast<int>(job.image.step[0]);
    run_passes(job, [&](const void* from, void* to) {
        check(filter(static_cast<const Sample*>(from), pitch, size, {0, 0}, static_cast<Sample*>(to), pitch, size, mask,
                     {weights.cols, weights.rows}, {weights.cols / 2, weights.rows / 2}, NPP_BORDER_REPLICATE, stream));
    });
}

}  // namespace

int main(int /*argc*/, char** argv) try {
    const PeerJob job(argv[1]);
    if (job.border != cv::BORDER_REPLICATE) return not_offered;
    switch (job.image.type()) {
    case CV_8UC1:
        run_filter(job, nppiFilterBorder32f_8u_C1R_Ctx);
        break;
    case CV_8UC3:
        run_filter(job, nppiFilterBorder32f_8u_C3R_Ctx);
        break;
    case CV_8UC4:
        run_filter(job, nppiFilterBorder32f_8u_C4R_Ctx);
        break;
    case CV_32FC1:
        run_filter(job, nppiFilterBorder_32f_C1R_Ctx);
        break;
    case CV_32FC3:
        run_filter(job, nppiFilterBorder_32f_C3R_Ctx);
        break;
    case CV_32FC4:
        run_filter(job, nppiFilterBorder_32f_C4R_Ctx);
        break;
    default:
        return not_offered;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
