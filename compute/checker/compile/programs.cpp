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
        const auto known = std::ranges::find_if(compiled_, [&](const Compiled& each) {
            return each.source == source && std::ranges::all_of(entries, [&](const std::string& entry) {
                       return each.compiler->has_analysed(entry);
                   });
        });
        needed.push_back(known != compiled_.end() ? *known
                                                  : Compiled{source, std::make_shared<Compiler>(source, entries)});
        const Inspection& inspection = needed.back().compiler->inspection();
        require_compiled(source, inspection);
        for (const std::string& entry : entries) inspection.kernel(entry);
    }
    compiled_ = std::move(needed);
    return [this](const Launch& launch, bool pauses) -> const Program& {
        return compiled_[launch.program].compiler->program(launch.kernel, pauses);
    };
}

}  // namespace passlens
