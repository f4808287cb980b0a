#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "exports/exports.hpp"

namespace passlens {

int export_command(const Options& options) {
    const auto target = parse_name<ExportTarget>(*options.target);
    const Project project = project_of(options);
    require_filter(options, project);
    if (project.kernel && project.stages.empty())
        throw InputError("Export writes a project's stages, and this one has none. Add --mask.");
    export_project(project.exported(), target, *options.output);
    if (options.json)
        print_json({{"output", *options.output}, {"target", name_of(target)}});
    else
        fmt::print("Wrote {}. In it, run: cmake -B build && cmake --build build && build/filter IN OUT\n",
                   *options.output);
    return 0;
}

}  // namespace passlens
