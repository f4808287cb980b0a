#include "replay/clock.hpp"

#include <bit>

namespace passlens {
namespace {

std::array<uint32_t, 3> position_in(const std::array<uint32_t, 3>& sides, uint32_t index) {
    return {index % sides[0], index / sides[0] % sides[1], index / sides[0] / sides[1]};
}

}  // namespace

Grid Grid::of(const Launch& launch) {
    Grid grid{static_cast<int>(launch.global.size())};
    const auto group = launch.replay_group();
    for (int axis = 0; axis < grid.dimensions; ++axis) {
        grid.group[axis] = group[axis];
        grid.groups[axis] = launch.global[axis] / group[axis];
    }
    return grid;
}

Actor Grid::actor(uint32_t group_index, uint32_t item_index) const {
    return {position_in(group, item_index), position_in(groups, group_index), dimensions};
}

void Clock::begin_launch(const Grid& grid) {
    first_ += phases_.size() << shift_;
    phases_.clear();
    grid_ = grid;
    shift_ = std::bit_width(grid.group_items() - 1);
}

uint32_t Clock::begin_phase(uint32_t group, bool is_copy) {
    const uint64_t stamp = first_ + (uint64_t{phases_.size()} << shift_);
    if (stamp + phase_stamps() > UINT32_MAX)
        throw Incomplete(
            "The replay's limit of 4 billion work-items times barriers is reached. Use a smaller image or fewer "
            "passes.");
    phases_.push_back({group, is_copy, is_copy});
    return stamp;
}

Actor Clock::actor_of(uint32_t stamp) const {
    const Phase& phase = phases_[phase_index(stamp)];
    Actor actor = grid_.actor(phase.group, (stamp - first_) % phase_stamps());
    actor.is_copy = phase.is_copy;
    return actor;
}

}  // namespace passlens
