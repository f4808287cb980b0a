#include "live/launch_watcher.hpp"

#include "recording/cuda_rules.hpp"

namespace passlens::live {

void LaunchWatcher::watch(const std::vector<int>& allocations, Reply& reply) {
    reply_ = &reply;
    touches_.clear();
    for (const int allocation : allocations) touches_[allocation] = {{{allocation, false}, {allocation, true}}};
}

bool LaunchWatcher::wants_reads(const Region& region) const {
    return region.allocation && touches_.contains(machine_->number_of(region));
}

void LaunchWatcher::on_access(const Access& access) {
    if (!wants_reads(*access.region)) return;
    Touch& touch = touches_[machine_->number_of(*access.region)][access.is_write ? 1 : 0];
    touch.first = std::min(touch.first, access.offset);
    touch.end = std::max(touch.end, access.offset + access.size);
}

/// A GPU seldom notices a step past an array, but always a null pointer or one of the host's.
void LaunchWatcher::on_stray(const Stray& stray) {
    if (stray.region_id < abi::first_argument && stray.region_id != abi::values) reply_->crash = Crash::illegal_address;
}

void LaunchWatcher::on_breach(const Breach& breach) {
    constexpr size_t max_complaint_bytes = 1 << 16;
    if (breach.rule == Rule(CudaRule::trap)) reply_->crash = Crash::trap;
    if (breach.rule != Rule(CudaRule::failed_assert)) return;
    reply_->crash = Crash::failed_assert;
    if (reply_->complaints.size() > max_complaint_bytes) return;
    const Place& place = machine_->program().sites[breach.site].place;
    const auto [thread, block, dimensions, is_copy] = machine_->actor();
    reply_->complaints += fmt::format("{}:{}: {}: block: [{},{},{}], thread: [{},{},{}] Assertion `{}` failed.\n",
                                      place.file, place.line, machine_->launch().kernel, block[0], block[1], block[2],
                                      thread[0], thread[1], thread[2], breach.text);
}

void LaunchWatcher::on_launch_end() {
    for (const auto& [allocation, touches] : touches_)
        std::ranges::copy_if(touches, std::back_inserter(reply_->touches),
                             [](const Touch& touch) { return touch.end > 0; });
}

}  // namespace passlens::live
