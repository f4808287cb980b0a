#include "compile/programs.hpp"

#include "recording/compile_failure.hpp"

namespace passlens {

const Inspection& Programs::inspect(const Source& source, const std::vector<std::string>& entries) {
    compiled_ = {{source, std::make_shared<Compiler>(source, entries)}};
    return compiled_[0].compiler->inspection();
}

ProgramSupplier Programs::supplier_for(const Recording& recording) {
    std::vector<Compiled> needed;
    for (int index = 0; const Source& source : recording.programs) {
        const std::vector<std::string> entries = recording.kernels_of(index++);
        if (entries.empty()) {  // A program may build much that it never launches.
            needed.emplace_back();
            continue;
        }
        const auto known = std::ranges::find_if(compiled_, [&](const Compiled& each) {
            return each.compiler && each.source == source &&
                   std::ranges::all_of(entries,
                                       [&](const std::string& entry) { return each.compiler->has_analysed(entry); });
        });
        needed.push_back(known != compiled_.end() ? *known
                                                  : Compiled{source, std::make_shared<Compiler>(source, entries)});
        const Inspection& inspection = needed.back().compiler->inspection();
        require_compiled(source, inspection);
        for (const std::string& entry : entries) inspection.kernel(entry);
    }
    compiled_ = std::move(needed);
    const bool has_skewed_buffers = std::ranges::any_of(recording.allocations, [](const Allocation& allocation) {
        return allocation.part_of && abi::skew_of(allocation.part_of->offset) != 0;
    });
    return [this, has_skewed_buffers](const Launch& launch, Build build) -> const Program& {
        build.has_skewed_buffers = has_skewed_buffers;
        return compiled_[launch.program].compiler->program(launch.kernel, build);
    };
}

}  // namespace passlens
