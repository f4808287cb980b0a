#include "device/frame_pool.hpp"

#include <atomic>

namespace passlens {

FramePool::FramePool(const Device& device, cl::CommandQueue queue, Shape shape)
    : device_(&device),
      queue_(std::move(queue)),
      shape_(shape),
      fits_(shape.bytes() <= device.info().limits.buffer_bytes &&
            (working_frames + 1) * shape.bytes() <= device.info().limits.memory_bytes) {}

DeviceFrame FramePool::wrap(const cv::Mat& host, cl_mem_flags access) const {
    return std::make_shared<FrameMemory>(
        host,
        fits_ ? cl::Buffer(device_->context(), access | CL_MEM_USE_HOST_PTR, shape_.bytes(), host.data) : cl::Buffer());
}

DeviceFrame FramePool::adopt(const cv::Mat& picture) {
    if (!fits_ || device_->info().limits.is_cpu)
        return wrap(picture.isContinuous() && picture.u ? picture : picture.clone(), CL_MEM_READ_ONLY);
    const auto frame = std::make_shared<FrameMemory>(cv::Mat(), device_->new_buffer("The image", shape_.bytes()));
    // OpenCL counts the region's width in bytes and its height in rows.
    queue_.enqueueWriteBufferRect(frame->buffer, CL_TRUE, {}, {},
                                  {shape_.row_bytes(), static_cast<size_t>(shape_.height), 1}, shape_.row_bytes(), 0,
                                  picture.step[0], 0, picture.data);
    return frame;
}

DeviceFrame FramePool::free_frame() {
    const auto free = std::ranges::find_if(frames_, [](const DeviceFrame& frame) {
        return frame.use_count() == 1 && (frame->host.empty() || std::atomic_ref(frame->host.u->refcount).load() == 1);
    });
    if (free != frames_.end()) return *free;
    if (fits_ && !device_->info().limits.is_cpu)
        return frames_.emplace_back(
            std::make_shared<FrameMemory>(cv::Mat(), device_->new_buffer("The image", shape_.bytes())));
    return frames_.emplace_back(wrap(cv::Mat(shape_.height, shape_.width, shape_.type()), CL_MEM_READ_WRITE));
}

cv::Mat FramePool::read(const DeviceFrame& frame) const {
    if (!fits_) return frame->host;
    if (frame->host.empty()) {
        cv::Mat pixels(shape_.height, shape_.width, shape_.type());
        queue_.enqueueReadBuffer(frame->buffer, CL_TRUE, 0, shape_.bytes(), pixels.data);
        return pixels;
    }
    // Mapping is what makes a driver bring the host's memory up to date.
    queue_.enqueueUnmapMemObject(frame->buffer,
                                 queue_.enqueueMapBuffer(frame->buffer, CL_TRUE, CL_MAP_READ, 0, shape_.bytes()));
    queue_.finish();
    return frame->host;
}

}  // namespace passlens
