#pragma once

#include "device/device.hpp"
#include "filter/pixels.hpp"

namespace passlens {

/// A picture in the device's memory, in the host's, or, on a CPU device, in both at once.
struct FrameMemory {
    cv::Mat host;
    cl::Buffer buffer;  ///< Null if the picture is too large for the device.
};

/// Its memory is not used again while anyone holds it, or the pixels that were read from it.
using DeviceFrame = std::shared_ptr<const FrameMemory>;

/// The frames of one shape.
class FramePool {
public:
    /// Besides checkpoints, a pipeline needs the input, the latest frame, the one being made, and a spare.
    static constexpr size_t working_frames = 4;

    FramePool(const Device& device, cl::CommandQueue queue, Shape shape);

    /// Whether frames fit the device. If not they stay on the host, and go through it in bands.
    bool fits() const { return fits_; }
    /// The picture must not change afterwards.
    DeviceFrame adopt(const cv::Mat& picture);
    DeviceFrame free_frame();
    /// Waits for the queue.
    cv::Mat read(const DeviceFrame& frame) const;
    size_t allocated_bytes() const { return (frames_.size() + 1) * shape_.bytes(); }

private:
    DeviceFrame wrap(const cv::Mat& host, cl_mem_flags access) const;

    const Device* device_;
    cl::CommandQueue queue_;
    Shape shape_;
    bool fits_;
    std::vector<DeviceFrame> frames_;
};

}  // namespace passlens
