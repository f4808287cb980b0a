#pragma once

#include "device/gl_sharing.hpp"
#include "live/live.hpp"

namespace passlens {

/// The device thread's state: keeps a device and a pipeline in step with the requests.
class FrameMaker {
public:
    FrameMaker(std::function<bool(bool)> use_gl_context, size_t memory_budget);
    ~FrameMaker();

    /// The frame, ready to draw: shared if it can be, and else copied.
    Snapshot make(const Request& request, const Control& control);
    /// Of the frame last made.
    cv::Mat pixels() const { return pipeline_->read(frame_); }
    /// For those of the frames that exist. `deliver` gets all that are ready, now and then.
    void make_thumbnails(cv::Range frames, const Control& control,
                         const std::function<void(const std::map<int, cv::Mat>&)>& deliver);

    const std::shared_ptr<Device>& device() const { return device_; }
    /// After a failure, so that the next request starts afresh.
    void forget();

private:
    void open_device(const DeviceInfo& info);

    std::function<bool(bool)> use_gl_context_;
    size_t memory_budget_;
    std::optional<GlSharing> sharing_;
    std::shared_ptr<Device> device_;
    DisplayPath display_;
    Document document_;
    cv::Mat input_;
    Chain chain_;
    std::optional<Pipeline> pipeline_;
    DeviceFrame frame_;
    int frame_index_ = 0;
    std::map<int, cv::Mat> thumbnails_;
};

}  // namespace passlens
