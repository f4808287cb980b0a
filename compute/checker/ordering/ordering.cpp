#include "ordering/ordering.hpp"

namespace passlens {

void Ordering::Group::Fences::add(const Fences& more) {
    for (size_t space = 0; space < released.size(); ++space) {
        released[space].add(more.released[space]);
        seen[space].add(more.seen[space]);
    }
    fenced = std::max(fenced, more.fenced);
}

void Ordering::for_spaces(uint32_t fences, const auto& visit) const {
    if (fences & global_fence) visit(clock_of(Space::global));
    if ((fences & local_fence) && rules_.has_local_memory) visit(clock_of(Space::local));
}

uint32_t Ordering::spaces_of(const Location& location) const {
    return rules_.is_cuda ? local_fence | global_fence : location.space == Space::local ? local_fence : global_fence;
}

void Ordering::begin_launch(const Grid& grid, const Rules& rules) {
    rules_ = rules;
    if (!locations_.empty()) locations_ = {};
    for (Clock& clock : clocks_) clock.begin_launch(grid);
}

void Ordering::begin_group(Group& group, uint32_t index) {
    if (rules_.hands_over) group = {};
    group.index_ = index;
    for (size_t space = 0; space < clocks_.size(); ++space) clocks_[space].begin_group(group.times_[space], index);
}

void Ordering::barrier(Group& group, uint32_t fences) {
    for_spaces(fences, [&](size_t space) { clocks_[space].barrier(group.times_[space]); });
    if (!rules_.is_cuda) return;
    for (const auto& [item, own] : group.fences_) group.before_barrier_.add(own);
    group.fences_.clear();
}

void Ordering::warp_barrier(Group& group, uint32_t first_item, uint32_t lanes, uint32_t fences) {
    for_spaces(fences, [&](size_t space) { clocks_[space].meet(group.times_[space], first_item, lanes); });
}

void Ordering::grid_barrier() {
    locations_.clear();
    for (Clock& clock : clocks_) clock.forget_all();
}

void Ordering::fence(Group& group, uint32_t item, uint32_t fences, Strength strength) {
    if (!rules_.hands_over) return;
    Group::Fences& own = group.fences_[item];
    const Reach reach = reach_of(group, item, strength.scope);
    for_spaces(fences, [&](size_t space) {
        if (strength.acquires)
            for (const Group::Fences* earlier : {&own, &group.before_barrier_})
                clocks_[space].acquire(group.times_[space], reach, earlier->seen[space]);
        if (strength.releases) clocks_[space].release(group.times_[space], reach, own.released[space]);
    });
    if (strength.releases) own.fenced = std::max(own.fenced, strength.scope);
}

bool Ordering::observe(Group& group, uint32_t item, const Location& location, Strength strength) {
    if (!rules_.hands_over) return false;
    const auto& locations = locations_in(group, location.space);
    const auto left = locations.find(location.place);
    if (left == locations.end() || left->second.value != location.value) return false;
    Group::Fences& own = group.fences_[item];
    const Scope fenced = std::max(own.fenced, group.before_barrier_.fenced);
    const Scope acquired = std::max(strength.acquires ? strength.scope : Scope::item,
                                    rules_.is_cuda ? std::min(fenced, strength.scope) : Scope::item);
    for_spaces(local_fence | global_fence, [&](size_t space) {
        own.seen[space].add(left->second.signals[space], reach_of(group, item, strength.scope));
    });
    for_spaces(spaces_of(location), [&](size_t space) {
        clocks_[space].acquire(group.times_[space], reach_of(group, item, acquired), left->second.signals[space]);
    });
    const bool follows_others =
        std::min(fenced, strength.scope) >= (location.space == Space::local ? Scope::group : Scope::device);
    has_observed_ = true;
    has_followed_others_ |= follows_others;
    return follows_others;
}

void Ordering::publish(Group& group, uint32_t item, const Location& location, uint64_t written, bool has_read,
                       Strength strength) {
    if (!rules_.hands_over) return;
    auto& locations = locations_in(group, location.space);
    const auto own = group.fences_.find(item);
    const bool has_fenced = group.before_barrier_.fenced != Scope::item ||
                            (own != group.fences_.end() && own->second.fenced != Scope::item);
    if (!strength.releases && !has_fenced && !locations.contains(location.place)) return;
    Group::Left& left = locations[location.place];
    if (!has_read || left.value != location.value) left = {};
    left.value = written;
    const Reach reach = reach_of(group, item, strength.scope);
    for_spaces(local_fence | global_fence, [&](size_t space) {
        left.signals[space].add(group.before_barrier_.released[space], reach);
        if (own != group.fences_.end()) left.signals[space].add(own->second.released[space], reach);
    });
    if (strength.releases)
        for_spaces(spaces_of(location),
                   [&](size_t space) { clocks_[space].release(group.times_[space], reach, left.signals[space]); });
}

}  // namespace passlens
