#pragma once

#include "recording/launch.hpp"

namespace passlens {

/// Who made an access.
struct Actor {
    std::array<uint32_t, 3> item{}, group{};  ///< The item's id is within its group.
    int dimensions = 1;
    bool is_copy = false;  ///< The group's asynchronous copy, and no work-item.

    bool operator==(const Actor&) const = default;
    void serialize(auto& archive) { archive(item, group, dimensions, is_copy); }
};

constexpr uint32_t warp_items = 32;

/// The work-items and groups of a launch.
struct Grid {
    int dimensions = 1;
    std::array<uint32_t, 3> group{1, 1, 1}, groups{1, 1, 1};
    std::array<uint64_t, 3> offset{};
    std::array<uint32_t, 3>
        missing{};  ///< What the last group along each axis lacks, in a range that no group divides.

    static Grid of(const Launch& launch);
    /// Of a whole group.
    uint32_t group_items() const { return group[0] * group[1] * group[2]; }
    uint32_t group_count() const { return groups[0] * groups[1] * groups[2]; }
    std::array<uint32_t, 3> sides_of(uint32_t group_index) const;
    Actor actor(uint32_t group_index, uint32_t item_index) const;
};

}  // namespace passlens
