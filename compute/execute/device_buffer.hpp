#pragma once

#include "device/device.hpp"
#include "launch/job.hpp"

namespace passlens {

/// One of a user's buffers or image objects on the device. A buffer lies between two margins, so that a stray write
/// is noticed, and a stray read harms nothing.
class DeviceBuffer {
public:
    DeviceBuffer(const Device& device, const Buffer& buffer);

    /// Zeros it, so that unwritten memory looks the same everywhere.
    void clear(const cl::CommandQueue& queue) const;
    void write(const cl::CommandQueue& queue, const Transfer& copy, const Bytes& host) const;
    void read(const cl::CommandQueue& queue, const Transfer& copy, Bytes& host) const;
    /// Throws Incomplete if something wrote a margin.
    void check_margins(const cl::CommandQueue& queue) const;

    const cl::Memory& memory() const { return buffer_->image ? static_cast<const cl::Memory&>(image_) : inner_; }

private:
    /// An image's copy, a layer at a time.
    void copy_image(const cl::CommandQueue& queue, const Transfer& copy, uint8_t* host, bool to_device) const;

    const Buffer* buffer_;
    cl::Buffer whole_, inner_;
    cl::Image2D image_;  ///< Of any kind, but the wrapper's base class cannot be made.
};

}  // namespace passlens
