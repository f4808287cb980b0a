// The machine's search for races.
//
// A cell keeps the last write and three reads: the last, one by another work-item of the same phase, and one by
// another group. Whoever writes next, one of the three races with it if any read does.
#include <cstring>

#include "replay/machine.hpp"

namespace passlens {

inline std::optional<Across> Machine::race_with(const Access& access, uint32_t stamp) const {
    const auto across = clock_.race(stamp, moment_in(*access.region));
    // The cells of a local array still hold the stamps of the group that had it before.
    return across == Across::groups && access.region->space == Space::local ? std::nullopt : across;
}

void Machine::report_race(const Access& access, FindingKind kind, Excuse excuse, Across across, const Cell& cell,
                          Cell::Record record, size_t offset, bool read_first) {
    const uint32_t their_site = cell.sites[record] & ~Cell::read_first;
    const bool they_read = kind == FindingKind::stale_read && access.is_write;
    const FindingLog::Key key{kind,
                              excuse,
                              across,
                              access.region_id,
                              they_read ? their_site : access.site,
                              they_read ? access.site : their_site};
    tell(log_.count(key,
                    [&] {
                        Finding finding =
                            example(kind, access.region_id, static_cast<int64_t>(offset), access.size, key.site);
                        finding.excuse = excuse;
                        finding.across = across;
                        finding.other_place = program_->sites[key.other_site].place;
                        finding.other_actor = clock_.actor_of(cell.stamps[record]);
                        finding.read_came_first = they_read || read_first;
                        if (they_read) std::swap(finding.actor, finding.other_actor);
                        return FindingLog::Entry{finding};
                    }),
         &access);
}

void Machine::note_read(const Access& access) {
    const Region& region = *access.region;
    const uint32_t mine = moment_in(region).stamp;
    const auto is_atomic = [&](uint32_t site) { return program_->sites[site & ~Cell::read_first].is_atomic; };
    Shadow& shadow = region.memory->shadow;
    auto [cell, end] = shadow.cells(region.memory->data.size(), access.offset, access.size);
    log_.next_access();
    for (size_t offset = access.offset; cell != end; ++cell, offset += shadow.granule()) {
        if (const auto across = race_with(access, cell->stamps[Cell::write]); across && !is_atomic(access.site)) {
            const Excuse excuse = is_atomic(cell->sites[Cell::write]) ? Excuse::atomic : Excuse::none;
            report_race(access, FindingKind::stale_read, excuse, *across, *cell, Cell::write, offset);
        }
        if (const auto across = race_with(access, cell->stamps[Cell::read])) {
            const Cell::Record kept = across == Across::groups ? Cell::foreign_read : Cell::sibling_read;
            cell->stamps[kept] = cell->stamps[Cell::read];
            cell->sites[kept] = cell->sites[Cell::read];
        }
        cell->stamps[Cell::read] = mine;
        cell->sites[Cell::read] = access.site;
    }
}

void Machine::note_write(const Access& access) {
    const Region& region = *access.region;
    const uint32_t mine = moment_in(region).stamp;
    const auto is_atomic = [&](uint32_t site) { return program_->sites[site & ~Cell::read_first].is_atomic; };
    Shadow& shadow = region.memory->shadow;
    auto [cell, end] = shadow.cells(region.memory->data.size(), access.offset, access.size);
    log_.next_access();
    for (size_t offset = access.offset; cell != end; ++cell, offset += shadow.granule()) {
        const bool read_first = cell->stamps[Cell::read] == mine || cell->stamps[Cell::sibling_read] == mine;
        if (const auto across = race_with(access, cell->stamps[Cell::write]);
            across && !(is_atomic(access.site) && is_atomic(cell->sites[Cell::write]))) {
            const bool either_read = read_first || (cell->sites[Cell::write] & Cell::read_first) != 0;
            const bool same = !either_read && access.value &&
                              std::memcmp(&region.memory->data[offset], access.value + (offset - access.offset),
                                          shadow.granule()) == 0;
            report_race(access, FindingKind::write_race, same ? Excuse::same_value : Excuse::none, *across, *cell,
                        Cell::write, offset, either_read);
        }
        for (const Cell::Record record : {Cell::read, Cell::sibling_read, Cell::foreign_read}) {
            const auto across = race_with(access, cell->stamps[record]);
            if (!across) continue;
            if (!is_atomic(cell->sites[record]))
                report_race(access, FindingKind::stale_read, is_atomic(access.site) ? Excuse::atomic : Excuse::none,
                            *across, *cell, record, offset);
            else if (!is_atomic(access.site))
                report_race(access, FindingKind::write_race, Excuse::none, *across, *cell, record, offset);
        }
        cell->stamps[Cell::write] = mine;
        cell->sites[Cell::write] = access.site | (read_first ? Cell::read_first : 0);
    }
}

}  // namespace passlens
