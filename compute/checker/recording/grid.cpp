#include "recording/grid.hpp"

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
    std::ranges::copy(launch.offset, grid.offset.begin());
    return grid;
}

Actor Grid::actor(uint32_t group_index, uint32_t item_index) const {
    return {position_in(group, item_index), position_in(groups, group_index), dimensions};
}

}  // namespace passlens
