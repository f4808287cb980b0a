#include "tools/detector.hpp"

namespace passlens {

void Detector::on_launch() {
    const std::vector<int>& chosen = machine_->recording().chosen_launches;
    log_->begin_launch(machine_->program(),
                       chosen.empty() || std::ranges::binary_search(chosen, machine_->launch_index()));
}

std::vector<std::string> Detector::parameters_of(uint32_t region_id) const {
    std::vector<std::string> names;
    for (size_t index = 0; const Argument& argument : machine_->launch().arguments) {
        const std::string& name = machine_->program().parameter_names[index++];
        if (argument.allocation >= 0 && abi::first_allocation + argument.allocation == region_id && !name.empty())
            names.push_back(name);
    }
    return names;
}

Finding Detector::example(FindingKind kind, uint32_t region_id, int64_t offset, size_t size, uint32_t site) const {
    const Region& region = machine_->region(region_id);
    const std::vector<std::string> names = parameters_of(region_id);
    return {.kind = kind,
            .space = region.space,
            .buffer = region.name,
            .source_name = names.empty() || names[0] == region.name ? "" : names[0],
            .place = machine_->program().sites[site].place,
            .calls = machine_->program().sites[site].calls,
            .actor = machine_->actor(),
            .program = machine_->launch().program,
            .command = machine_->command_index(),
            .kernel = machine_->launch().kernel,
            .is_cuda = machine_->is_cuda(),
            .launch = machine_->launch_index(),
            .layout = region.allocation && !region.allocation->is_untyped ? std::optional(region.allocation->layout)
                                                                          : std::nullopt,
            .offset = offset,
            .size = size,
            .memory_bytes = region.bytes,
            .is_freed = region.is_freed};
}

void Detector::set_other_site(Finding& finding, uint32_t site) const {
    finding.other_place = machine_->program().sites[site].place;
    finding.other_calls = machine_->program().sites[site].calls;
}

}  // namespace passlens
