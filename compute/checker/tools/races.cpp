#include "tools/races.hpp"

#include <cstring>

namespace passlens {

inline std::optional<Across> RaceDetector::Touch::race_with(Cell::Record record) const {
    const auto across = clock.race(cell->stamps[record], now);
    // The cells of a local array still hold the stamps of the group that had it before.
    return across == Across::groups && access.region->space == Space::local ? std::nullopt : across;
}

void RaceDetector::on_launch() {
    Detector::on_launch();
    for (const Space space : {Space::global, Space::local})
        if (machine().clock(space).has_restarted()) shadows_[clock_of(space)].clear();
}

void RaceDetector::report(const Touch& touch, FindingKind kind, Excuse excuse, Across across, Cell::Record record,
                          bool read_first) {
    const Access& access = touch.access;
    const uint32_t their_site = touch.cell->sites[record] & ~Cell::read_first;
    const bool they_read = kind == FindingKind::stale_read && access.is_write;
    const FindingLog::Key key{kind,
                              excuse,
                              across,
                              access.region_id,
                              they_read ? their_site : access.site,
                              they_read ? access.site : their_site};
    log().count(key, &access, [&] {
        Finding finding = example(kind, access.region_id, static_cast<int64_t>(touch.offset), access.size, key.site);
        finding.excuse = excuse;
        finding.across = across;
        finding.other_place = machine().program().sites[key.other_site].place;
        finding.other_actor = touch.clock.actor_of(touch.cell->stamps[record]);
        finding.read_came_first = they_read || read_first;
        if (they_read) std::swap(finding.actor, finding.other_actor);
        return FindingLog::Entry{finding};
    });
}

[[gnu::always_inline]] inline void RaceDetector::note_read(const Touch& touch) {
    Cell& cell = *touch.cell;
    if (const auto across = touch.race_with(Cell::write); across && !is_atomic(touch.access.site))
        report(touch, FindingKind::stale_read, is_atomic(cell.sites[Cell::write]) ? Excuse::atomic : Excuse::none,
               *across, Cell::write);
    if (const auto across = touch.race_with(Cell::read)) {
        const Cell::Record kept = across == Across::groups ? Cell::foreign_read : Cell::sibling_read;
        cell.stamps[kept] = cell.stamps[Cell::read];
        cell.sites[kept] = cell.sites[Cell::read];
    }
    cell.stamps[Cell::read] = touch.now.stamp;
    cell.sites[Cell::read] = touch.access.site;
}

[[gnu::always_inline]] inline void RaceDetector::note_write(const Touch& touch) {
    const Access& access = touch.access;
    Cell& cell = *touch.cell;
    const uint32_t mine = touch.now.stamp;
    const bool read_first = cell.stamps[Cell::read] == mine || cell.stamps[Cell::sibling_read] == mine;
    if (const auto across = touch.race_with(Cell::write);
        across && !(is_atomic(access.site) && is_atomic(cell.sites[Cell::write]))) {
        const bool either_read = read_first || (cell.sites[Cell::write] & Cell::read_first) != 0;
        const bool same = !either_read && access.value &&
                          std::memcmp(access.region->data() + touch.offset,
                                      access.value + (touch.offset - access.offset), touch.size) == 0;
        report(touch, FindingKind::write_race, same ? Excuse::same_value : Excuse::none, *across, Cell::write,
               either_read);
    }
#pragma GCC unroll 3
    for (const Cell::Record record : {Cell::read, Cell::sibling_read, Cell::foreign_read}) {
        const auto across = touch.race_with(record);
        if (!across) continue;
        if (!is_atomic(cell.sites[record]))
            report(touch, FindingKind::stale_read, is_atomic(access.site) ? Excuse::atomic : Excuse::none, *across,
                   record);
        else if (!is_atomic(access.site))
            report(touch, FindingKind::write_race, Excuse::none, *across, record);
    }
    cell.stamps[Cell::write] = mine;
    cell.sites[Cell::write] = access.site | (read_first ? Cell::read_first : 0);
}

void RaceDetector::on_access(const Access& access) {
    const Region& region = *access.region;
    std::vector<Shadow>& shadows = shadows_[clock_of(region.space)];
    if (region.memory->number >= shadows.size()) shadows.resize(region.memory->number + 1);
    Shadow& shadow = shadows[region.memory->number];
    const auto [first, end] = shadow.cells(region.memory->data.size(), access.in_memory(), access.size);
    log().next_access();
    for (Touch touch{access, machine().clock(region.space), machine().moment(region.space), first, access.offset,
                     shadow.granule()};
         touch.cell != end; ++touch.cell, touch.offset += touch.size)
        access.is_write ? note_write(touch) : note_read(touch);
}

}  // namespace passlens
