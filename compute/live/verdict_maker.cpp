#include "live/verdict_maker.hpp"

namespace passlens {

void VerdictMaker::prepare(const std::shared_ptr<Device>& device, const cv::Mat& input, const Chain& chain,
                           Strategy strategy) {
    if (!judge_ || device != device_ || input.data != input_.data || strategy != strategy_) {
        judge_.reset();
        device_ = device;
        input_ = input;
        strategy_ = strategy;
        pipeline_.emplace(device, input);
    }
    pipeline_->set_filter(chain, strategy);
    if (!judge_) judge_.emplace(input, subject_of(*pipeline_), memory_budget_);
    judge_->set_chain(chain);
}

Comparison VerdictMaker::compare(int frame, const cv::Mat& picture, const Control& control) {
    return judge_->compare(frame, picture, control);
}

}  // namespace passlens
