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
        grid.groups[axis] = (launch.global[axis] + group[axis] - 1) / group[axis];
        grid.missing[axis] = grid.groups[axis] * group[axis] - launch.global[axis];
    }
    std::ranges::copy(launch.offset, grid.offset.begin());
    return grid;
}

std::array<uint32_t, 3> Grid::sides_of(uint32_t group_index) const {
    std::array<uint32_t, 3> sides = group;
    if (missing == std::array<uint32_t, 3>{}) return sides;
    const auto position = position_in(groups, group_index);
    for (size_t axis = 0; axis < 3; ++axis)
        if (position[axis] + 1 == groups[axis]) sides[axis] -= missing[axis];
    return sides;
}

Actor Grid::actor(uint32_t group_index, uint32_t item_index) const {
    return {position_in(sides_of(group_index), item_index), position_in(groups, group_index), dimensions};
}

}  // namespace passlens
