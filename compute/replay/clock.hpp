#pragma once

#include "launch/finding.hpp"

namespace passlens {

/// The work-items and groups of a launch.
struct Grid {
    int dimensions = 1;
    std::array<uint32_t, 3> group{1, 1, 1}, groups{1, 1, 1};

    static Grid of(const Launch& launch);
    uint32_t group_items() const { return group[0] * group[1] * group[2]; }
    uint32_t group_count() const { return groups[0] * groups[1] * groups[2]; }
    Actor actor(uint32_t group_index, uint32_t item_index) const;
};

/// Tells whether two accesses are ordered, whatever order they ran in.
///
/// A phase is a group's time between two barriers that fence one space, or one asynchronous copy. It owns a stamp for
/// each of the group's work-items, so a stamp alone says who made an access and what orders it.
class Clock {
public:
    /// The running work-item's place in one space.
    struct Moment {
        uint32_t group = 0;
        uint32_t phase = 0;  ///< The first stamp of its group's present phase.
        uint32_t stamp = 0;
    };

    /// The end of a launch orders all before it.
    void begin_launch(const Grid& grid);
    /// Returns its first stamp.
    uint32_t begin_phase(uint32_t group, bool is_copy = false);
    void finish_copy(uint32_t stamp) { phases_[phase_index(stamp)].is_pending = false; }

    /// Between whom the access with this stamp and the present one race, if they do.
    std::optional<Across> race(uint32_t stamp, const Moment& now) const {
        if (stamp < first_ || stamp == now.stamp) return std::nullopt;
        if (stamp - now.phase < phase_stamps())
            return grid_.group_items() > 1 ? std::optional(Across::items) : std::nullopt;
        const Phase& phase = phases_[phase_index(stamp)];
        if (phase.group != now.group) return Across::groups;
        return phase.is_pending ? std::optional(Across::items) : std::nullopt;
    }

    Actor actor_of(uint32_t stamp) const;

private:
    struct Phase {
        uint32_t group = 0;
        bool is_copy = false;
        bool is_pending = false;
    };

    uint32_t phase_stamps() const { return 1U << shift_; }
    size_t phase_index(uint32_t stamp) const { return (stamp - first_) >> shift_; }

    Grid grid_;
    uint32_t first_ = 1;
    int shift_ = 0;
    std::vector<Phase> phases_;
};

}  // namespace passlens
