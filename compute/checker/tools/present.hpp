#pragma once

#include "machine/machine.hpp"
#include "tools/shadow.hpp"

namespace passlens {

/// Where the running work-item stands in one space.
struct Present {
    const Clock& clock;
    const Clock::Moment& now;  ///< A copy would wait for the stamp that was just stored.
    bool is_local;

    Present(const Machine& machine, Space space)
        : clock(machine.clock(space)), now(machine.moment(space)), is_local(space == Space::local) {}

    [[gnu::always_inline]] Race race_with(uint32_t stamp) const {
        const Race race = clock.race(stamp, now);
        // The cells of a local array still hold the stamps of the group that had it before.
        return race == Race::groups && is_local ? Race::none : race;
    }

    /// Whether it is of this launch and, in local memory, of this group.
    bool is_live(uint32_t stamp) const {
        return clock.is_of_this_launch(stamp) && (!is_local || clock.group_of(stamp) == now.group);
    }
};

[[gnu::always_inline]] inline void keep_read(Cell& cell, const Present& view, uint32_t site) {
    if (const Race race = view.race_with(cell.stamps[Cell::read]); race != Race::none) {
        const Cell::Record kept = race == Race::groups ? Cell::foreign_read : Cell::sibling_read;
        cell.stamps[kept] = cell.stamps[Cell::read];
        cell.sites[kept] = cell.sites[Cell::read];
    }
    cell.stamps[Cell::read] = view.now.stamp;
    cell.sites[Cell::read] = site;
}

}  // namespace passlens
