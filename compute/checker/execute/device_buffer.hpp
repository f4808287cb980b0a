#pragma once

#include "opencl/open_device.hpp"
#include "recording/recording.hpp"

namespace passlens {

/// One of a user's buffers or image objects on the device. A buffer lies between two margins, so that a stray write
/// is noticed, and a stray read harms nothing.
class DeviceBuffer {
public:
    /// `whole` is what a sub-buffer is a part of.
    DeviceBuffer(const OpenDevice& device, const Allocation& buffer, const DeviceBuffer* whole);

    /// Gives it its first contents, or zeros, so that unwritten memory looks the same everywhere.
    void reset(const cl::CommandQueue& queue) const;
    /// `host` stands for the copy's other end.
    void write(const cl::CommandQueue& queue, const Copy& copy, const Bytes& host) const;
    void read(const cl::CommandQueue& queue, const Copy& copy, Bytes& host) const;
    /// Throws Incomplete if something wrote a margin.
    void check_margins(const cl::CommandQueue& queue) const;

    const cl::Memory& memory() const { return buffer_->image ? static_cast<const cl::Memory&>(image_) : inner_; }

private:
    const Allocation* buffer_;
    cl::Buffer whole_, inner_;
    cl::Image2D image_;  ///< Of any kind, but the wrapper's base class cannot be made.
};

}  // namespace passlens
