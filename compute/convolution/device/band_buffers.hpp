#pragma once

#include "device/stage_runner.hpp"

namespace passlens {

/// Takes frames that are too large for a device through it, a band of rows at a time.
class BandBuffers {
public:
    BandBuffers(const Device& device, cl::CommandQueue queue, Shape frame);

    /// Of each band, halo included.
    Shape shape() const { return band_; }
    /// One pass from host to host, by a runner that was made for that shape.
    void run(StageRunner& runner, const Pass& pass, const cv::Mat& from, cv::Mat to, int passes_before,
             const Control& control);
    [[noreturn]] void refuse() const;

private:
    const Device* device_;
    cl::CommandQueue queue_;
    Shape frame_;
    Shape band_;
    std::array<cl::Buffer, 2> buffers_;
};

}  // namespace passlens
