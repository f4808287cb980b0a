#include "background/verdict_maker.hpp"

namespace passlens {

void VerdictMaker::prepare(const std::shared_ptr<Device>& device, const ScannedPicture& input, const Chain& chain,
                           const std::vector<Method>& methods) {
    if (!pipeline_ || device != device_ || input.pixels().data != pipeline_->input().pixels().data) {
        judge_.reset();
        device_ = device;
        pipeline_.emplace(device, input);
    }
    // What was judged of one method says nothing of another.
    const auto [now, before] = std::ranges::mismatch(methods, methods_);
    if (methods_.empty() || (now != methods.end() && before != methods_.end())) judge_.reset();
    methods_ = methods;
    pipeline_->set_filter(chain, methods);
    if (!judge_) judge_.emplace(input.pixels(), subject_of(*pipeline_), memory_budget_);
    judge_->set_chain(chain);
}

Comparison VerdictMaker::compare(int frame, const cv::Mat& picture, const Control& control) {
    return judge_->compare(frame, picture, control);
}

}  // namespace passlens
