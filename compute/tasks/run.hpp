#pragma once

#include "tasks/task.hpp"
#include "video/frame_files.hpp"
#include "video/video.hpp"

namespace passlens {

class Pipeline;

/// How a strategy ran on a device.
struct StrategyTiming {
    std::string device;
    Strategy strategy = Strategy::automatic;
    int passes = 0;
    double seconds_per_pass = 0;
};

/// A task's filter or kernel on its input, in the light that the filter works in. A kernel and a replay have run by
/// the time it is made. A strategy on a device makes each frame when it is asked for.
class TaskRun {
public:
    /// Without `keep_frames`, a kernel and a replay have no frame but the input. Throws Incomplete if it does not end.
    explicit TaskRun(const Task& task, bool keep_frames = false);

    int last_frame() const { return last_frame_; }
    /// Frame 0 is the input.
    cv::Mat frame(int index, const Control& control) const;
    cv::Mat result(const Control& control) const { return pipeline_ ? frame(last_frame_, control) : result_; }

    /// What a user's kernel left. Empty for a strategy.
    const Output& output() const { return output_; }
    /// Of the frames made so far.
    std::optional<StrategyTiming> timing() const;
    std::string computed_by() const;
    /// What a judge may ask of a strategy, while this lives.
    Subject subject() const;

private:
    void run_own_kernel(const Task& task, bool keep_frames);
    void replay_stages(const Task& task, bool keep_frames);
    void start_pipeline(const Task& task);

    std::shared_ptr<Pipeline> pipeline_;
    std::vector<cv::Mat> frames_;
    cv::Mat result_;
    int last_frame_ = 0;
    Output output_;
    std::string device_name_, computed_by_;
};

/// The run's frames as they are saved. The run must outlive them.
FrameList saved_frames(const Task& task, const TaskRun& run, const Control& control);

/// Another picture through the task's filter or kernel, as it is saved.
Picture filtered(const Task& task, std::shared_ptr<const Picture> picture);

/// The same for every frame of a video. The task need not be prepared.
FilteredVideo filter_every_frame(const Task& task, const std::string& input, const fs::path& output);

}  // namespace passlens
