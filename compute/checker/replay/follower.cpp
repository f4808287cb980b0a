#include "replay/follower.hpp"

namespace passlens {

void Follower::on_launch() {
    reads_ = {intention_->reads, static_cast<size_t>(machine_->launch_index())};
    writes_ = {intention_->writes, static_cast<size_t>(machine_->launch_index())};
}

void Follower::on_group(uint32_t group, bool starts) {
    if (!starts) versions_.forget_group(group);
}

Follower::Seen Follower::follow_read(const Access& access) {
    Seen seen{versions_.at(*machine_, access)};
    const uint16_t number = seen.version.number;
    seen.intended = access.region->may_race ? reads_.next(item_number(*machine_), number) : number;
    // Atomics take their turns in any order, by design.
    if (!machine_->program().sites[access.site].is_atomic)
        seen.timing = number < seen.intended ? too_old : number > seen.intended ? too_new : on_time;
    return seen;
}

uint16_t Follower::follow_write(const Access& access, Timing inputs) {
    const uint16_t number = is_picture(*access.region) ? writes_.next(item_number(*machine_), intention_->frames.size())
                                                       : versions_.at(*machine_, access).number + 1;
    versions_.set(*machine_, access, {number, access.region->space == Space::local ? inputs : on_time});
    return number;
}

}  // namespace passlens
