#pragma once

#include "device/pass_runner.hpp"
#include "filter/chain.hpp"
#include "filter/checkpoints.hpp"
#include "filter/subject.hpp"

namespace passlens {

/// A picture in the device's memory. Its buffer is not used again while anyone holds it.
using DeviceFrame = std::shared_ptr<const cl::Buffer>;

/// The frames of one image through a chain of stages. They stay on the device; those that the memory budget cannot
/// hold are recomputed from checkpoints. For one thread at a time.
class Pipeline {
public:
    Pipeline(std::shared_ptr<Device> device, const cv::Mat& input, size_t memory_budget = 0);

    /// Keeps the frames that the change leaves as they were.
    void set_filter(Chain chain, Strategy strategy);

    /// Computes it if it must, and waits for it.
    DeviceFrame frame(int index, const Control& control = {});
    cv::Mat read(const DeviceFrame& frame) const;
    cv::Mat picture(int index, const Control& control = {}) { return read(frame(index, control)); }
    /// Shrunk on the device, in proportion, to fit `bounds`.
    cv::Mat thumbnail(const DeviceFrame& frame, cv::Size bounds);

    /// Of the latest frame that had to be computed.
    std::optional<double> seconds_per_pass() const { return seconds_per_pass_; }
    /// What "auto" came to, once a pass has run.
    Strategy strategy_used() const { return runner_ ? runner_->plan().strategy : strategy_; }
    Shape shape() const { return shape_; }
    const cl::CommandQueue& queue() const { return queue_; }
    size_t allocated_bytes() const { return pool_.size() * shape_.bytes(); }

private:
    DeviceFrame free_buffer();
    PassRunner& runner_for(const Chain::Span& span);
    DeviceFrame compute(int index, const Control& control);

    std::shared_ptr<Device> device_;
    cl::CommandQueue queue_;
    Shape shape_;
    size_t capacity_;
    Chain chain_;
    Strategy strategy_ = Strategy::automatic;
    std::vector<DeviceFrame> pool_;
    Checkpoints<DeviceFrame> frames_;
    std::optional<PassRunner> runner_;
    int runner_stage_ = -1;
    std::optional<double> seconds_per_pass_;
};

/// The pipeline, with its present strategy, as something to judge. It must outlive the result.
Subject subject_of(Pipeline& pipeline);

}  // namespace passlens
