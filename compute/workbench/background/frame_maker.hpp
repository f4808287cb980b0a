#pragma once

#include "background/live.hpp"
#include "device/gl_sharing.hpp"

namespace passlens {

/// The device thread's state: keeps a device and a pipeline in step with the requests.
class FrameMaker {
public:
    FrameMaker(std::function<bool(bool)> use_gl_context, size_t memory_budget);
    ~FrameMaker();

    /// Comes before the others.
    void prepare(const Request& request);
    /// A snapshot with the visible part alone, if that is worth having first. Its pixels are those of the whole frame.
    std::optional<Snapshot> preview(const cv::Rect& wanted, const Control& control);
    /// Those pixels of the frame, from no more of the input than they need.
    cv::Mat part(const cv::Rect& wanted, const Control& control);
    /// The frame, ready to draw: shared if it can be, and else copied.
    Snapshot make(const Control& control);
    const ScannedPicture& input() const { return pipeline_->input(); }
    const Chain& chain() const { return chain_; }
    const std::vector<Method>& methods() const { return pipeline_->methods(); }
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
    Snapshot heading(const Pipeline& pipeline) const;
    /// What must be filtered to get `visible` right.
    cv::Rect part_for(const cv::Rect& visible) const;

    std::function<bool(bool)> use_gl_context_;
    size_t memory_budget_;
    std::optional<GlSharing> sharing_;
    std::shared_ptr<Device> device_;
    DisplayPath display_;
    Document document_;
    cv::Mat colours_;
    Chain chain_;
    std::optional<Pipeline> pipeline_;
    std::optional<Pipeline> part_pipeline_;
    cv::Rect part_;
    DeviceFrame frame_;
    int frame_index_ = 0;
    std::map<int, cv::Mat> thumbnails_;
};

}  // namespace passlens
