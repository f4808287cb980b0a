#include "command_line/output.hpp"
#include "commands/commands.hpp"
#include "commands/terminal_events.hpp"
#include "tasks/stage_tasks.hpp"

namespace passlens {

int export_command(const Options& options) {
    const auto target = parse_name<ExportTarget>(*options.target);
    const Project project = open_filter(overrides_of(options), terminal_events(options.json));
    export_stages(project, target, *options.output);
    const std::vector<std::string> reasons = export_reasons(project.exported(), target);
    if (options.json)
        print_json({{"output", *options.output}, {"target", name_of(target)}, {"kernels", reasons}});
    else
        fmt::print("{}{}Wrote {}. In it, run: {}\n", fmt::join(reasons, "\n"), reasons.empty() ? "" : "\n",
                   *options.output, export_usage(target));
    return 0;
}

}  // namespace passlens
