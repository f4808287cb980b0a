#include "openacc_runtime/results.hpp"

namespace passlens::openacc {

void Results::note_written(const Block& block, bool is_watched) {
    if (block.allocation >= 0) kept_[block.allocation] = {block.name, block.changed, is_watched, false, returns_};
}

void Results::note_used(const Block& block) {
    if (const auto result = kept_.find(block.allocation); result != kept_.end()) result->second.is_used = true;
}

void Results::report_unused() {
    // A fault is the likely cause, and may be this very result's.
    if (log_->has_faults()) return;
    for (const auto& [allocation, result] : std::exchange(kept_, {})) {
        if (result.is_used && !result.is_watched)
            log_->journal().remark(
                "A small array, or one on the stack, served on the device and was not copied back. If a library that "
                "is already built reads the host's copy, that is not seen.");
        if (result.is_used) continue;
        const bool is_lost = !result.is_watched && result.returns_before == returns_;
        log_->report_at(result.region.stack,
                        {is_lost ? HostRule::acc_dropped_result : HostRule::acc_unused_result, result.name},
                        result.region.stack);
    }
}

}  // namespace passlens::openacc
