#include "tools/finding_log.hpp"

#include <map>

namespace passlens {
namespace {

/// A divergent barrier or a stray index causes other faults, so it is read first.
int rank_of(const Finding& finding) {
    constexpr int ranks[] = {14, 13, 2, 11, 16, 17, 10, 1, 18, 0};
    return ranks[static_cast<size_t>(finding.kind)] +
           (finding.kind == FindingKind::stale_read && finding.across == Across::items ? 1 : 0);
}

}  // namespace

bool is_waived(const Place& place, const std::vector<Place>& calls, const std::vector<Place>& lines) {
    return std::ranges::any_of(lines, [&](const Place& line) {
        return place.is_named_by(line) ||
               std::ranges::any_of(calls, [&](const Place& call) { return call.is_named_by(line); });
    });
}

void FindingLog::begin_launch(const Program& kernel) {
    auto* indices = &indices_by_kernel_[&kernel];
    if (std::exchange(indices_, indices) != indices) cache_ = {};
}

std::vector<Finding> FindingLog::merged(const std::vector<Place>& waived_lines) const {
    std::map<std::tuple<FindingKind, Place, Place, Space, std::optional<Across>, std::optional<Rule>>, Finding>
        by_cause;
    for (const Entry& entry : entries_) {
        Finding finding = entry.finding;
        finding.entries = {static_cast<size_t>(&entry - entries_.data())};
        if (entry.only_if_it_matters && !finding.is_fault()) continue;
        if (finding.is_fault() && finding.across &&
            (is_waived(finding.place, finding.calls, waived_lines) ||
             is_waived(finding.other_place, finding.other_calls, waived_lines)))
            finding.excuse = Excuse::waived;
        const bool either_order = finding.kind == FindingKind::write_race && finding.other_place < finding.place;
        const auto [known, is_new] = by_cause.try_emplace(
            {finding.kind, either_order ? finding.other_place : finding.place,
             either_order ? finding.place : finding.other_place, finding.space, finding.across, finding.rule},
            finding);
        if (is_new) continue;
        const uint64_t count = known->second.count + finding.count;
        finding.entries.insert(finding.entries.end(), known->second.entries.begin(), known->second.entries.end());
        if (finding.is_fault() && !known->second.is_fault()) known->second = finding;
        known->second.count = count;
        known->second.entries = finding.entries;
    }
    std::vector<Finding> findings;
    for (auto& [cause, finding] : by_cause) findings.push_back(std::move(finding));
    std::ranges::stable_sort(findings, {},
                             [](const Finding& finding) { return std::pair(!finding.is_fault(), rank_of(finding)); });
    return findings;
}

}  // namespace passlens
