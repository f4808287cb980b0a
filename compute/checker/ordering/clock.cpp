#include "ordering/clock.hpp"

#include <bit>

namespace passlens {

void Clock::begin_launch(const Grid& grid) {
    first_ += phases_.size() << shift_;
    if (first_ > lap_) first_ = 1;
    phases_.clear();
    grid_ = grid;
    shift_ = std::bit_width(grid.group_items() - 1);
    phase_stamps_ = 1U << shift_;
    within_phase_ = grid.group_items() > 1 ? Race::items : Race::none;
}

uint32_t Clock::begin_phase(Phase phase) {
    const uint64_t stamp = first_ + (uint64_t{phases_.size()} << shift_);
    if (stamp + phase_stamps_ > UINT32_MAX)
        throw Incomplete(
            "A launch has reached the replay's limit of 4 billion work-items times barriers. Use a smaller image or "
            "fewer passes.");
    phases_.push_back(phase);
    return stamp;
}

void Clock::begin_group(GroupTime& time, uint32_t group) {
    time = {};
    time.group_ = group;
    time.phase_ = begin_phase({group});
}

void Clock::barrier(GroupTime& time) {
    for (const auto& [index, item] : time.items_) time.shared_.add(item.knowledge);
    time.items_.clear();
    time.after_releases_.clear();
    time.phase_ = begin_phase({time.group_});
}

Clock::Moment Clock::begin_copy(const GroupTime& time) {
    return {time.group_, time.phase_, begin_phase({time.group_, true, true}),
            time.is_informed_ ? &time.shared_ : nullptr};
}

Clock::GroupTime::Item& Clock::item_in(GroupTime& time, uint32_t item) {
    time.is_informed_ = true;
    return time.items_.try_emplace(item, 0, time.shared_).first->second;
}

void Clock::release(GroupTime& time, uint32_t item, Scope scope, Signal& signal) {
    const uint32_t stamp = moment_of(time, item).stamp;
    GroupTime::Item& own = item_in(time, item);
    own.knowledge.add_group(time.group_, time.phase_);
    own.knowledge.add_item(time.group_, item, stamp);
    signal.deposit(time.group_, item, scope, own.knowledge);
    if (++own.releases > time.after_releases_.size()) time.after_releases_.push_back(begin_phase({time.group_}));
}

void Clock::acquire(GroupTime& time, uint32_t item, Scope scope, const Signal& signal) {
    signal.collect(time.group_, item, scope, item_in(time, item).knowledge);
}

Clock::Moment Clock::moment_of(const GroupTime& time, uint32_t item) {
    if (!time.is_informed_) return {time.group_, time.phase_, time.phase_ + item};
    const auto own = time.items_.find(item);
    if (own == time.items_.end()) return {time.group_, time.phase_, time.phase_ + item, &time.shared_};
    const size_t releases = own->second.releases;
    return {time.group_, time.phase_, (releases == 0 ? time.phase_ : time.after_releases_[releases - 1]) + item,
            &own->second.knowledge};
}

bool Clock::is_known(uint32_t stamp, const Knowledge& knowledge) const {
    const Phase& phase = phases_[phase_index(stamp)];
    if (phase.is_pending) return false;
    return knowledge.includes_group(phase.group, stamp) ||
           (!phase.is_copy && knowledge.includes_item(phase.group, (stamp - first_) % phase_stamps_, stamp));
}

Actor Clock::actor_of(uint32_t stamp) const {
    const Phase& phase = phases_[phase_index(stamp)];
    Actor actor = grid_.actor(phase.group, (stamp - first_) % phase_stamps_);
    actor.is_copy = phase.is_copy;
    return actor;
}

}  // namespace passlens
