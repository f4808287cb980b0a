#include "tools/races.hpp"

#include "tools/race_visit.hpp"

namespace passlens {
namespace {

static_assert(abi::max_sites < 1 << Cell::past_shift);

inline Shadow& shadow_of(BySpace<std::vector<Shadow>>& all, const Region& region) {
    std::vector<Shadow>& shadows = all[clock_of(region.space)];
    if (region.memory->number >= shadows.size()) [[unlikely]]
        shadows.resize(region.memory->number + 1);
    return shadows[region.memory->number];
}

}  // namespace

void RaceDetector::on_launch() {
    Detector::on_launch();
    for (const Space space : {Space::global, Space::local}) {
        if (machine().clock(space).has_restarted()) shadows_[clock_of(space)].clear();
        ledgers_[clock_of(space)].clear();
    }
    const Program& program = machine().program();
    const bool has_atomics = std::ranges::any_of(program.sites, &Site::is_atomic);
    stays_out_of_cells_.clear();
    for (const Site& site : program.sites)
        stays_out_of_cells_.push_back(site.is_atomic || site.seeds_swap || site.follows_fence ||
                                      (site.is_volatile && site.is_observed && (has_atomics || program.has_fences)) ||
                                      is_waived(site.place, site.calls, machine().recording().waived_lines));
    is_beyond_excuse_.assign(program.sites.size(), 0);
    keeps_everything_ = program.hands_over || program.orders_warps;
    cells_suffice_ = !keeps_everything_ && std::ranges::count(stays_out_of_cells_, 1) == 0;
}

void RaceDetector::on_command_end(const HostCommand& command) {
    std::vector<Shadow>& shadows = shadows_[clock_of(Space::global)];
    if (const auto* free = std::get_if<Free>(&command.action); free && free->allocation < std::ssize(shadows))
        shadows[free->allocation] = {};
}

Finding RaceDetector::race_example(const Access& access, const Rival& rival, const FindingLog::Key& key) const {
    const Program& program = machine().program();
    const Clock& clock = machine().clock(access.region->space);
    const auto manner_of = [&](uint32_t site) {
        return program.sites[site].is_atomic     ? Manner::atomic
               : program.sites[site].is_volatile ? Manner::is_volatile
                                                 : Manner::plain;
    };
    Finding finding = example(key.kind, access.region_id, static_cast<int64_t>(rival.offset), access.size, key.site);
    finding.excuse = key.excuse;
    finding.across = key.across;
    set_other_site(finding, key.other_site);
    finding.other_actor = clock.actor_of(rival.stamp);
    if (!rival.is_write) std::swap(finding.actor, finding.other_actor);
    if (const auto names = parameters_of(access.region_id); names.size() > 1) finding.other_buffer = names[1];
    finding.manner = manner_of(key.site);
    finding.other_manner = manner_of(key.other_site);
    finding.is_within_warp =
        rival.race == Race::items && clock.item_of(rival.stamp) / warp_items == machine().item_index() / warp_items;
    finding.has_fences = program.has_fences || program.sees_order();
    return finding;
}

[[gnu::always_inline]] inline void RaceDetector::report(const Access& access, const Rival& rival, Excuse excuse,
                                                        bool loses_update) {
    const FindingLog::Key key{access.is_write && rival.is_write ? FindingKind::write_race : FindingKind::stale_read,
                              excuse,
                              rival.race == Race::groups ? Across::groups : Across::items,
                              access.region_id,
                              rival.is_write ? access.site : rival.site,
                              rival.is_write ? rival.site : access.site};
    log().count(key, &access, [&] {
        Finding finding = race_example(access, rival, key);
        finding.read_came_first = !rival.is_write || loses_update;
        return FindingLog::Entry{finding};
    });
}

[[gnu::noinline]] void RaceDetector::report_stale_read(const Access& access, const Cell& cell, Race race) {
    log().next_access();
    report(access, {cell.stamps[Cell::write], cell.write_site(), true, race, access.offset}, Excuse::none);
}

[[gnu::noinline]] void RaceDetector::note_read(const Access& access) {
    if (access.atomic && access.atomic->writes) return;
    const Region& region = *access.region;
    Shadow& shadow = shadow_of(shadows_, region);
    auto [cell, end] = shadow.cells(region.memory->data.size(), access.in_memory(), access.size);
    const Present view(machine(), region.space);
    log().next_access();
    for (size_t offset = access.offset; cell != end; ++cell, offset += shadow.granule())
        if (cells_suffice_ && view.race_with(cell->stamps[Cell::write]) == Race::none)
            keep_read(*cell, view, access.site);
        else
            Visit(*this, access, view, *cell, offset, shadow.granule()).read();
}

[[gnu::noinline]] void RaceDetector::note_write(const Access& access) {
    const Region& region = *access.region;
    Shadow& shadow = shadow_of(shadows_, region);
    auto [cell, end] = shadow.cells(region.memory->data.size(), access.in_memory(), access.size);
    const Present view(machine(), region.space);
    log().next_access();
    for (size_t offset = access.offset; cell != end; ++cell, offset += shadow.granule())
        if (cells_suffice_ && !view.is_live(cell->stamps[Cell::write]) && !view.is_live(cell->stamps[Cell::read]))
            cell->set_write(view.now.stamp, access.site, Past::steady);
        else
            Visit(*this, access, view, *cell, offset, shadow.granule()).write();
}

/// Nearly every access is a read of one cell and needs no loop.
void RaceDetector::on_access(const Access& access) {
    if (access.is_write) return note_write(access);
    const Region& region = *access.region;
    if (!region.may_race) return;
    const std::vector<Shadow>& shadows = shadows_[clock_of(region.space)];
    const Present view(machine(), region.space);
    if (!cells_suffice_ || view.now.knowledge || region.memory->number >= shadows.size()) return note_read(access);
    Cell* cell = shadows[region.memory->number].only_cell(access.in_memory(), access.size);
    if (!cell) return note_read(access);
    keep_read(*cell, view, access.site);
    if (const Race race = view.race_with(cell->stamps[Cell::write]); race != Race::none)
        report_stale_read(access, *cell, race);
}

}  // namespace passlens
