#pragma once

#include "device/frame_pool.hpp"
#include "device/stage_runner.hpp"
#include "filter/chain.hpp"
#include "filter/checkpoints.hpp"
#include "filter/subject.hpp"

namespace passlens {

/// The frames of one image through a chain of stages. They stay on the device; those that the memory budget cannot
/// hold are recomputed from checkpoints. For one thread at a time.
class Pipeline {
public:
    /// The input must not change afterwards.
    Pipeline(std::shared_ptr<Device> device, const cv::Mat& input, size_t memory_budget = 0);
    ~Pipeline();
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;

    /// Keeps the frames that the change leaves as they were, and returns the last of them.
    int set_filter(const Chain& chain, Strategy strategy);
    /// The same with another pipeline's methods, to get the very same frames.
    int set_filter(Chain chain, std::vector<Method> methods);
    /// So that they are computed again.
    void forget_frames() { frames_.replan(0, chain_.last_frame(), capacity_); }
    /// One for each of the chain's spans.
    const std::vector<Method>& methods() const { return methods_; }

    /// Computes it if it must, and waits for it.
    DeviceFrame frame(int index, const Control& control = {});
    /// The pixels must not be changed.
    cv::Mat read(const DeviceFrame& frame) const;
    cv::Mat picture(int index, const Control& control = {}) { return read(frame(index, control)); }
    /// Shrunk in proportion to fit `bounds`, on the device if the frame is only there.
    cv::Mat thumbnail(const DeviceFrame& frame, cv::Size bounds);

    /// The passes that frame() would have to run.
    int passes_to(int index) const { return index - frames_.at_or_before(index).first; }
    /// Of the latest frame that had to be computed: its launches alone. Empty if another pipeline disturbed them.
    std::optional<double> seconds_per_pass() const { return seconds_per_pass_; }
    /// What "auto" came to in the last stage.
    Strategy strategy_used() const { return methods_.empty() ? strategy_ : methods_.back().strategy; }
    Shape shape() const { return shape_; }
    const cl::CommandQueue& queue() const { return queue_; }
    size_t allocated_bytes() const { return pool_.allocated_bytes(); }

private:
    /// The shape that goes to the device at once: the image's, or a band's.
    Shape launched_shape() const;
    StageRunner& runner_of(const Chain::Span& span);
    DeviceFrame compute(int index, const Control& control);
    void run_in_bands(const Chain::Span& span, const cv::Mat& from, cv::Mat to, int passes_before,
                      const Control& control);

    std::shared_ptr<Device> device_;
    cl::CommandQueue queue_;
    Shape shape_;
    FramePool pool_;
    size_t capacity_;
    std::optional<double> peak_;
    Chain chain_;
    Strategy strategy_ = Strategy::automatic;
    std::vector<Method> methods_;
    Checkpoints<DeviceFrame> frames_;
    Workplace place_;
    std::array<cl::Buffer, 2> bands_;
    std::unique_ptr<StageRunner> runner_;
    int runner_stage_ = -1;
    std::optional<double> seconds_per_pass_;
};

/// The pipeline, with its present strategy, as something to judge. It must outlive the result.
Subject subject_of(Pipeline& pipeline);

}  // namespace passlens
