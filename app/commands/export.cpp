#include "command_line/output.hpp"
#include "commands/commands.hpp"
#include "commands/terminal_events.hpp"
#include "tasks/stage_tasks.hpp"

namespace passlens {

int export_command(const Options& options) {
    const auto target = parse_name<ExportTarget>(*options.target);
    export_stages(open_filter(overrides_of(options), terminal_events(options.json)), target, *options.output);
    if (options.json)
        print_json({{"output", *options.output}, {"target", name_of(target)}});
    else
        fmt::print("Wrote {}. In it, run: cmake -B build && cmake --build build && build/filter IN OUT\n",
                   *options.output);
    return 0;
}

}  // namespace passlens
