#include "command_line/output.hpp"
#include "commands/commands.hpp"
#include "commands/terminal_events.hpp"
#include "tasks/stage_tasks.hpp"

namespace passlens {

int bench_command(const Options& options) {
    const auto print_line = [&](const std::string& line) {
        if (options.json) return;
        fmt::print("{}\n", line);
        std::fflush(stdout);
    };
    const auto [device, report] =
        bench_stages(overrides_of(options), options.device, terminal_events(options.json), print_line);
    if (options.json) {
        Json rows = Json::array();
        for (const auto& [job, measurement] : report.measurements)
            rows.push_back(
                {{"job", job},
                 {"strategy", name_of(measurement.strategy)},
                 {"verdict", measurement.verdict ? name_of(measurement.verdict->agreement) : "skipped"},
                 {"ms_per_pass", measurement.seconds_per_pass ? Json(*measurement.seconds_per_pass * 1e3) : Json()}});
        print_json({{"device", device},
                    {"passed", report.passed()},
                    {"results", rows},
                    {"gl_sharing", report.sharing.works},
                    {"gl_sharing_detail", report.sharing.detail}});
    }
    return report.passed() ? 0 : 1;
}

}  // namespace passlens
