#pragma once

#include <cuda_runtime.h>

#include "peer_job.hpp"

// What the peers on NVIDIA's libraries share.

inline void check(int status) {
    if (status != 0) throw std::runtime_error("a CUDA library returned " + std::to_string(status));
}

inline void* on_gpu(const cv::Mat& values) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, values.total() * values.elemSize()));
    check(cudaMemcpy(memory, values.data, values.total() * values.elemSize(), cudaMemcpyHostToDevice));
    return memory;
}

/// Times the job's passes between frames on the GPU, and writes the result.
inline void run_passes(const PeerJob& job, const std::function<void(const void* from, void* to)>& pass) {
    void* const frames[] = {on_gpu(job.image), on_gpu(job.image), on_gpu(job.image)};
    const double seconds = PeerJob::best_time([&] {
        for (int done = 0; done < job.passes; ++done) pass(frames[done == 0 ? 2 : (done - 1) % 2], frames[done % 2]);
        check(cudaDeviceSynchronize());
    });
    cv::Mat result = job.image.clone();
    check(cudaMemcpy(result.data, frames[(job.passes - 1) % 2], result.total() * result.elemSize(),
                     cudaMemcpyDeviceToHost));
    job.finish(result, seconds);
}
