#include "bench/report.hpp"
#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "projects/project_file.hpp"
#include "filter/samples.hpp"

namespace passlens {

int bench_command(const Options& options) {
    const Control control = control_of(options);
    Document document = load_document(project_of(options));
    if (!options.file && options.images.empty())
        document.picture = std::make_shared<Picture>(sample_image("chart", {1920, 1080}));
    const bool has_filter = options.mask || (options.file && is_project_file(*options.file));
    const auto jobs = has_filter ? std::vector<BenchJob>{{"your filter", document.project.stages}} : standard_jobs();

    const DeviceInfo& device = choose_device(options.device);
    const auto print_line = [&](const std::string& line) {
        if (options.json) return;
        fmt::print("{}\n", line);
        std::fflush(stdout);
    };
    const BenchReport report =
        run_bench(device, document.input(), jobs, document.project.strategy, print_line, control);
    if (options.json) {
        Json rows = Json::array();
        for (const auto& [job, measurement] : report.measurements)
            rows.push_back(
                {{"job", job},
                 {"strategy", name_of(measurement.strategy)},
                 {"verdict", measurement.verdict ? name_of(measurement.verdict->agreement) : "skipped"},
                 {"ms_per_pass", measurement.seconds_per_pass ? Json(*measurement.seconds_per_pass * 1e3) : Json()}});
        print_json({{"device", device.name},
                    {"passed", report.passed()},
                    {"results", rows},
                    {"gl_sharing", report.sharing.works},
                    {"gl_sharing_detail", report.sharing.detail}});
    }
    return report.passed() ? 0 : 1;
}

}  // namespace passlens
