#include "tools/bounds.hpp"

namespace passlens {

void BoundsDetector::on_stray(const Stray& stray) {
    log().next_access();
    // Every stray pointer is one cause, whatever number it makes up.
    const uint32_t region = machine().region(stray.region_id).name.empty() ? 0 : stray.region_id;
    log().count({.kind = FindingKind::out_of_bounds, .region = region, .site = stray.site}, nullptr, [&] {
        Finding finding = example(FindingKind::out_of_bounds, region, stray.offset, stray.size, stray.site);
        finding.is_write = stray.is_write;
        finding.coordinates = stray.coordinates;
        return FindingLog::Entry{finding};
    });
}

void BoundsDetector::on_dead_command(int allocation, bool is_write, const Place& place) {
    log().add({.kind = FindingKind::out_of_bounds,
               .buffer = machine().recording().allocations[allocation].name,
               .place = place,
               .count = 1,
               .is_write = is_write,
               .is_freed = true});
}

}  // namespace passlens
