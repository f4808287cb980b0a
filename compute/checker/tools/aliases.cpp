#include "tools/aliases.hpp"

#include <bit>

namespace passlens {

std::optional<MemoryRule> AliasDetector::rule_between(const Side& proud, const Side& other) const {
    const bool are_apart = (proud.origins & other.origins) == 0;
    if (!proud.is_write && other.is_write) {
        if (proud.means == Route::cached) return MemoryRule::cached_written;
        if (proud.means == Route::surface) return MemoryRule::image_written;
        // An OpenCL image that is read_write sees its own writes.
        if (proud.means == Route::image && (are_apart || machine().is_cuda())) return MemoryRule::image_written;
        if (are_apart && (proud.origins & ~constant_parameters_) == 0) return MemoryRule::constant_aliased;
    }
    if (are_apart && (proud.is_write || other.is_write) && (proud.origins & ~machine().program().restricted) == 0)
        return MemoryRule::restrict_aliased;
    return std::nullopt;
}

const std::set<AliasDetector::Side>& AliasDetector::sides_of_program() {
    const auto [known, is_new] = sides_.try_emplace(&machine().program());
    if (!is_new) return known->second;
    for (const Site& site : machine().program().sites) {
        known->second.insert({site.route.reads, site.route.means, false});
        known->second.insert({site.route.writes, site.route.means, true});
    }
    return known->second;
}

std::map<const Memory*, Origins> AliasDetector::ways_to_written_memory() const {
    std::map<const Memory*, Origins> ways;
    const auto add = [&](const Region& region, Origins origins) {
        if (region.memory && region.may_race) ways[region.memory] |= origins;
    };
    for (size_t index = 0; const Argument& argument : machine().launch().arguments) {
        if (argument.allocation >= 0) add(machine().allocation(argument.allocation), origin_of(index));
        for (const PointerField& pointer : argument.pointers)
            add(machine().allocation(pointer.allocation), no_parameter);
        ++index;
    }
    for (uint32_t index = 0; index < machine().program().variables.size(); ++index)
        add(machine().region(abi::first_variable + index), no_parameter);
    return ways;
}

void AliasDetector::on_launch() {
    Detector::on_launch();
    watches_.clear();
    constant_parameters_ = 0;
    for (size_t index = 0; const Argument& argument : machine().launch().arguments)
        if (const Origins origin = origin_of(index++); argument.in_constant_memory && origin != any_origin)
            constant_parameters_ |= origin;
    const std::set<Side>& sides = sides_of_program();
    for (const auto& [memory, ways] : ways_to_written_memory())
        for (const Side& proud : sides)
            for (const Side& other : sides)
                if ((proud.origins & ways) != 0 && (other.origins & ways) != 0 && rule_between(proud, other))
                    watches_.try_emplace(memory);
}

AliasDetector::Footprint& AliasDetector::footprint_of(const Access& access, Watch& watch) const {
    const auto [known, is_new] = watch.by_site.try_emplace({access.site, access.is_write}, watch.footprints.size());
    if (!is_new) return watch.footprints[known->second];
    const Route& route = machine().program().sites[access.site].route;
    const Origins origins = access.is_write ? route.writes : route.reads;
    Footprint fresh{{origins == 0 ? any_origin : origins, route.means, access.is_write},
                    access.site,
                    std::vector<bool>(access.region->memory->data.size())};
    for (size_t index = 0; index < watch.footprints.size(); ++index) {
        Footprint& other = watch.footprints[index];
        if (!rule_between(fresh.side, other.side) && !rule_between(other.side, fresh.side)) continue;
        fresh.rivals.push_back(index);
        other.rivals.push_back(known->second);
    }
    return watch.footprints.emplace_back(std::move(fresh));
}

/// If each counts on being alone, the read is named, or the earlier site, whichever came first in this run.
void AliasDetector::report(const Access& access, const Footprint& one, const Footprint& other) const {
    const Footprint* proud = &one;
    const Footprint* rival = &other;
    if (std::pair(other.side.is_write, other.site) < std::pair(one.side.is_write, one.site)) std::swap(proud, rival);
    if (!rule_between(proud->side, rival->side)) std::swap(proud, rival);
    Breach breach = breach_by(access, *rule_between(proud->side, rival->side));
    breach.site = proud->site;
    breach.other_site = rival->site;
    const std::vector<std::string>& names = machine().program().parameter_names;
    if (const size_t parameter = std::countr_zero(proud->side.origins); parameter < names.size())
        breach.text = names[parameter];
    machine().tell_breach(breach);
}

void AliasDetector::on_access(const Access& access) {
    const auto watch = watches_.find(access.region->memory);
    if (watch == watches_.end()) return;
    Footprint& mine = footprint_of(access, watch->second);
    const auto first = static_cast<ptrdiff_t>(access.in_memory());
    const auto end = first + static_cast<ptrdiff_t>(access.size);
    std::fill(mine.bytes.begin() + first, mine.bytes.begin() + end, true);
    for (const size_t index : mine.rivals) {
        const Footprint& rival = watch->second.footprints[index];
        // A surface may be read and then written. If two threads do that, it is a race.
        if (rival.side.means == Route::surface && !rival.side.is_write) continue;
        if (std::count(rival.bytes.begin() + first, rival.bytes.begin() + end, true) > 0) report(access, mine, rival);
    }
}

}  // namespace passlens
