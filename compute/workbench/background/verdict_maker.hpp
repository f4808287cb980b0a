#pragma once

#include "compare/judge.hpp"
#include "device/pipeline.hpp"

namespace passlens {

/// Judges a built-in strategy. It has a pipeline of its own for the frames before the one that it is given, so that
/// it never holds up the frames on screen.
class VerdictMaker {
public:
    explicit VerdictMaker(size_t memory_budget = 0) : memory_budget_(memory_budget) {}

    /// Keeps what still holds from the last call.
    void prepare(const std::shared_ptr<Device>& device, const ScannedPicture& input, const Chain& chain,
                 const std::vector<Method>& methods);
    Comparison compare(int frame, const cv::Mat& picture, const Control& control);
    cv::Mat frame_before(int frame, const Control& control) {
        return frame > 0 ? pipeline_->picture(frame - 1, control) : cv::Mat();
    }

private:
    size_t memory_budget_;
    std::shared_ptr<Device> device_;
    std::vector<Method> methods_;
    std::optional<Pipeline> pipeline_;
    std::optional<Judge> judge_;
};

}  // namespace passlens
