#include "tools/refusals.hpp"

#include "findings/rule_text.hpp"
#include "recording/cuda_limits.hpp"
#include "recording/nvcc_options.hpp"

namespace passlens {

void RefusalDetector::on_launch() {
    Detector::on_launch();
    if (!machine().is_cuda()) return;
    if (std::exchange(program_, machine().launch().program) != machine().launch().program)
        architecture_ = NvccOptions::of(machine().recording().programs[program_].options).architecture;
    const Demands& demands = machine().program().demands;
    const Grid& grid = machine().grid();
    if (!refuse_over(grid.group_items(), cuda_limits::block_threads, CudaRule::block_threads))
        refuse_over(grid.group[2], cuda_limits::block_sides[2], CudaRule::block_side);
    if (demands.max_group_items > 0)
        refuse_over(grid.group_items(), demands.max_group_items, CudaRule::over_launch_bounds);
    for (size_t axis = 0; const char* name : {"x", "y", "z"}) {
        refuse_over(grid.groups[axis], cuda_limits::grid_sides[axis], CudaRule::grid_side, name);
        ++axis;
    }
    refuse_over(demands.constant_bytes, cuda_limits::constant_bytes, CudaRule::constant_memory);
    refuse_over(demands.parameter_bytes, cuda_limits::parameter_bytes(architecture_), CudaRule::parameter_bytes);
    check_shared_memory();
    if (demands.waits_for_grid) check_residence();
}

void RefusalDetector::check_shared_memory() {
    const size_t declared = machine().program().demands.shared_bytes;
    const size_t all = declared + machine().launch().shared_bytes;
    if (!refuse_over(declared, cuda_limits::static_shared_bytes, CudaRule::static_shared) &&
        !refuse_over(all, cuda_limits::shared_bytes(architecture_), CudaRule::all_shared))
        refuse_over(all, cuda_limits::static_shared_bytes, CudaRule::shared_needs_consent);
}

void RefusalDetector::check_residence() {
    const Grid& grid = machine().grid();
    const size_t threads = (grid.group_items() + warp_items - 1) / warp_items * warp_items;
    const size_t shared = machine().program().demands.shared_bytes + machine().launch().shared_bytes;
    const size_t blocks = std::min({cuda_limits::processor_blocks, cuda_limits::processor_threads / threads,
                                    cuda_limits::processor_shared_bytes / std::max<size_t>(shared, 1)});
    if (machine().launch().is_cooperative)
        refuse_over(grid.group_count(), blocks * cuda_limits::processors, CudaRule::not_resident);
    else
        refuse_over(grid.group_count(), 0, CudaRule::not_cooperative);
}

bool RefusalDetector::refuse_over(size_t asked, size_t limit, CudaRule rule, std::string_view text) {
    if (asked <= limit) return false;
    log().next_access();
    const FindingLog::Key key{.kind = FindingKind::refused_call, .other_site = static_cast<uint32_t>(rule)};
    log().count(key, nullptr, [&] {
        return FindingLog::Entry{
            {.kind = FindingKind::refused_call,
             .excuse = text_of(rule).is_note ? Excuse::by_rule : Excuse::none,
             .place = machine().program().demands.place,
             .rule = rule,
             .numbers = {static_cast<int64_t>(asked), static_cast<int64_t>(limit), architecture_ / 10},
             .text = std::string(text),
             .program = program_,
             .kernel = machine().launch().kernel,
             .is_cuda = true,
             .launch = machine().launch_index()}};
    });
    return true;
}

}  // namespace passlens
