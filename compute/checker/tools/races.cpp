#include "tools/races.hpp"

#include <cstring>

namespace passlens {
namespace {

/// Where the running work-item stands in one space.
struct Present {
    const Clock& clock;
    Clock::Moment now;
    bool is_local;

    Present(const Machine& machine, Space space)
        : clock(machine.clock(space)), now(machine.moment(space)), is_local(space == Space::local) {}

    [[gnu::always_inline]] Race race_with(uint32_t stamp) const {
        const Race race = clock.race(stamp, now);
        // The cells of a local array still hold the stamps of the group that had it before.
        return race == Race::groups && is_local ? Race::none : race;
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

inline Shadow& shadow_of(BySpace<std::vector<Shadow>>& all, const Region& region) {
    std::vector<Shadow>& shadows = all[clock_of(region.space)];
    if (region.memory->number >= shadows.size()) [[unlikely]]
        shadows.resize(region.memory->number + 1);
    return shadows[region.memory->number];
}

}  // namespace

void RaceDetector::on_launch() {
    Detector::on_launch();
    for (const Space space : {Space::global, Space::local})
        if (machine().clock(space).has_restarted()) {
            shadows_[clock_of(space)].clear();
            displaced_[clock_of(space)].clear();
        }
}

[[gnu::always_inline]] inline void RaceDetector::report(const Access& access, const Rival& rival, FindingKind kind,
                                                        Excuse excuse, bool read_first) {
    const uint32_t their_site = rival.cell.sites[rival.record] & ~Cell::read_first;
    const bool they_read = kind == FindingKind::stale_read && access.is_write;
    const Across across = rival.race == Race::groups ? Across::groups : Across::items;
    const FindingLog::Key key{kind,
                              excuse,
                              across,
                              access.region_id,
                              they_read ? their_site : access.site,
                              they_read ? access.site : their_site};
    log().count(key, &access, [&] {
        Finding finding = example(kind, access.region_id, static_cast<int64_t>(rival.offset), access.size, key.site);
        finding.excuse = excuse;
        finding.across = across;
        finding.other_place = machine().program().sites[key.other_site].place;
        finding.other_actor = machine().clock(access.region->space).actor_of(rival.cell.stamps[rival.record]);
        finding.read_came_first = they_read || read_first;
        if (they_read) std::swap(finding.actor, finding.other_actor);
        return FindingLog::Entry{finding};
    });
}

[[gnu::noinline]] void RaceDetector::keep_displaced(const Access& access, const Cell& cell, size_t offset,
                                                    size_t size) {
    const Region& region = *access.region;
    const auto [first, end] =
        shadow_of(displaced_, region).cells(region.memory->data.size(), region.base + offset, size);
    std::fill(first, end, cell);
}

[[gnu::noinline]] void RaceDetector::check_displaced(const Access& access, FindingKind kind) {
    const Region& region = *access.region;
    Shadow& shadow = shadow_of(displaced_, region);
    if (shadow.is_empty()) return;
    auto [cell, end] = shadow.cells(region.memory->data.size(), access.in_memory(), access.size);
    const Present view(machine(), region.space);
    for (size_t offset = access.offset; cell != end; ++cell, offset += shadow.granule())
        if (const Race race = view.race_with(cell->stamps[Cell::write]); race != Race::none)
            report(access, {*cell, Cell::write, race, offset}, kind, Excuse::none, kind == FindingKind::write_race);
}

[[gnu::noinline]] void RaceDetector::report_stale_read(const Access& access, const Cell& cell, Race race,
                                                       size_t offset) {
    if (is_atomic(access.site)) return;
    const bool against_atomic = is_atomic(cell.sites[Cell::write]);
    report(access, {cell, Cell::write, race, offset}, FindingKind::stale_read,
           against_atomic ? Excuse::is_volatile : Excuse::none);
    if (against_atomic) check_displaced(access, FindingKind::stale_read);
}

[[gnu::noinline]] void RaceDetector::note_read(const Access& access) {
    const Region& region = *access.region;
    Shadow& shadow = shadow_of(shadows_, region);
    auto [cell, end] = shadow.cells(region.memory->data.size(), access.in_memory(), access.size);
    const Present view(machine(), region.space);
    log().next_access();
    for (size_t offset = access.offset; cell != end; ++cell, offset += shadow.granule()) {
        if (const Race race = view.race_with(cell->stamps[Cell::write]); race != Race::none)
            report_stale_read(access, *cell, race, offset);
        keep_read(*cell, view, access.site);
    }
}

[[gnu::noinline]] void RaceDetector::note_write(const Access& access) {
    const Region& region = *access.region;
    Shadow& shadow = shadow_of(shadows_, region);
    auto [cell, end] = shadow.cells(region.memory->data.size(), access.in_memory(), access.size);
    const Present view(machine(), region.space);
    const uint32_t mine = view.now.stamp;
    const bool atomic = is_atomic(access.site);
    log().next_access();
    if (atomic) check_displaced(access, FindingKind::write_race);
    for (size_t offset = access.offset; cell != end; ++cell, offset += shadow.granule()) {
        const bool read_first = cell->stamps[Cell::read] == mine || cell->stamps[Cell::sibling_read] == mine;
        if (const Race race = view.race_with(cell->stamps[Cell::write]);
            race != Race::none && !(atomic && is_atomic(cell->sites[Cell::write]))) {
            const bool either_read = read_first || (cell->sites[Cell::write] & Cell::read_first) != 0;
            const bool same =
                !either_read && access.value &&
                std::memcmp(region.data() + offset, access.value + (offset - access.offset), shadow.granule()) == 0;
            report(access, {*cell, Cell::write, race, offset}, FindingKind::write_race,
                   same ? Excuse::same_value : Excuse::none, either_read);
        }
        for (const Cell::Record record : {Cell::read, Cell::sibling_read, Cell::foreign_read}) {
            const Race race = view.race_with(cell->stamps[record]);
            if (race == Race::none) continue;
            const Rival reader{*cell, record, race, offset};
            if (!is_atomic(cell->sites[record]))
                report(access, reader, FindingKind::stale_read, atomic ? Excuse::is_volatile : Excuse::none);
            else if (!atomic)
                report(access, reader, FindingKind::write_race, Excuse::none);
        }
        if (atomic && view.clock.is_of_this_launch(cell->stamps[Cell::write]) && !is_atomic(cell->sites[Cell::write]))
            keep_displaced(access, *cell, offset, shadow.granule());
        cell->stamps[Cell::write] = mine;
        cell->sites[Cell::write] = access.site | (read_first ? Cell::read_first : 0);
    }
}

/// Nearly every access is a read of one cell and needs no loop.
void RaceDetector::on_access(const Access& access) {
    if (access.is_write) return note_write(access);
    const Region& region = *access.region;
    if (!region.may_race) return;
    const std::vector<Shadow>& shadows = shadows_[clock_of(region.space)];
    const Present view(machine(), region.space);
    if (view.now.knowledge || region.memory->number >= shadows.size()) return note_read(access);
    Cell* cell = shadows[region.memory->number].only_cell(access.in_memory(), access.size);
    if (!cell) return note_read(access);
    keep_read(*cell, view, access.site);
    if (const Race race = view.race_with(cell->stamps[Cell::write]); race != Race::none) {
        log().next_access();
        report_stale_read(access, *cell, race, access.offset);
    }
}

}  // namespace passlens
