#include "replay/harmless_reads.hpp"

#include "machine/commands.hpp"

namespace passlens {
namespace {

/// As floats these are huge and of both signs, and as bytes dark and bright, so that no min or max hides both.
constexpr uint8_t poisons[] = {0x5a, 0xda};
constexpr size_t max_regions_tried_alone = 6;

bool have_same_written_bytes(const Memory& one, const Memory& other) {
    for (size_t index = 0; index < one.data.size(); ++index)
        if (one.written[index] != 0 && one.data[index] != other.data[index]) return false;
    return one.written == other.written;
}

bool depends_on(const Baseline& baseline, const std::set<std::string>& regions) {
    return std::ranges::any_of(poisons, [&](uint8_t poison) {
        const double patience = 4 * baseline.seconds + 1;
        const double time_left = baseline.options.time_limit - baseline.clock.seconds();
        try {
            Machine machine(baseline.recording, {.poison = {regions, poison}});
            run_commands(machine, baseline.options.order, std::min(patience, time_left), baseline.programs);
            return !std::ranges::equal(baseline.outputs, take_outputs(machine), have_same_written_bytes);
        } catch (const Cancelled&) {
            if (time_left < patience) throw;
            return true;  // The unwritten value is a loop's bound.
        }
    });
}

}  // namespace

std::vector<Memory> take_outputs(Machine& machine) {
    std::vector<Memory> outputs;
    for (const int output : machine.recording().outputs)
        outputs.push_back(std::move(*machine.memory().region_of(output).memory));
    return outputs;
}

void excuse_harmless_reads(FindingLog& log, const Baseline& baseline) {
    std::set<std::string> regions;
    for (const FindingLog::Entry& entry : log.entries())
        if (entry.finding.kind == FindingKind::unwritten_read) regions.insert(entry.finding.buffer);
    std::set<std::string> harmful;
    if (!regions.empty() && depends_on(baseline, regions)) {
        if (regions.size() > 1 && regions.size() <= max_regions_tried_alone)
            std::ranges::copy_if(regions, std::inserter(harmful, harmful.end()),
                                 [&](const std::string& name) { return depends_on(baseline, {name}); });
        if (harmful.empty()) harmful = regions;
    }
    for (FindingLog::Entry& entry : log.entries())
        if (entry.finding.kind == FindingKind::unwritten_read && !harmful.contains(entry.finding.buffer))
            entry.finding.excuse = Excuse::no_effect;
}

}  // namespace passlens
