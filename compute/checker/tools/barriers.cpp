#include "tools/barriers.hpp"

namespace passlens {

void BarrierDetector::on_divergence(const Divergence& divergence) {
    const std::vector<Stop>& stops = machine().program().stops;
    const Stop* other = divergence.absent_stop ? &stops[*divergence.absent_stop] : nullptr;
    const FindingLog::Key key{.kind = FindingKind::divergent_barrier,
                              .site = stops[divergence.stop].site,
                              .other_site = other ? 1 + other->site : 0};
    log().next_access();
    log().count(key, nullptr, [&] {
        Finding finding = example(key.kind, 0, 0, divergence.arrived, key.site);
        finding.space = Space::local;
        finding.memory_bytes = divergence.expected;
        finding.is_within_warp = divergence.is_of_warp;
        finding.other_actor = machine().grid().actor(machine().group_index(), divergence.absent_item);
        if (other) set_other_site(finding, other->site);
        return FindingLog::Entry{finding};
    });
}

}  // namespace passlens
