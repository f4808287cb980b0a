#include "runs/focus.hpp"

namespace passlens {

void Focus::select_process(const ExaminedRun& run, size_t index) {
    process = index;
    keeps_buffer = false;
    select_command(run.processes[process].timeline.last_launch());
    if (run.check.replays[process].has_faults()) select_finding(run, 0);
}

void Focus::select_command(int index) {
    command = index;
    finding.reset();
    if (!keeps_buffer) buffer.reset();
}

void Focus::select_finding(const ExaminedRun& run, size_t index) {
    const Finding& found = run.check.replays[process].findings[index];
    keeps_buffer = false;
    select_command(run.processes[process].timeline.moved(found.command, 0));
    finding = index;
    // A kernel's fault is seen in what it writes, and the host's in the buffer that it names.
    const std::vector<Allocation>& all = run.run->processes[process].allocations;
    const auto named = std::ranges::find_if(
        all, [&](const Allocation& allocation) { return !allocation.on_host && allocation.name == found.buffer; });
    if (found.program < 0 && named != all.end()) buffer = static_cast<int>(named - all.begin());
}

std::vector<Layout> Focus::shapes(const ExaminedRun& run) const {
    std::vector<Layout> all = run.processes[process].shapes;
    for (const auto& [where, shape] : corrected_shapes)
        if (where.first == process) all[where.second] = shape;
    return all;
}

}  // namespace passlens
