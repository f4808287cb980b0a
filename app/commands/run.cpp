#include "command_line/output.hpp"
#include "commands/commands.hpp"
#include "launch/wide_numbers.hpp"
#include "tasks/run_files.hpp"

namespace passlens {
namespace {

constexpr size_t max_listed_values = 65'536;

Json json_number(Scalar type, const uint8_t* bytes) {
    const WideNumber value = load_wide(type, bytes);
    if (is_float(type)) return static_cast<double>(value);
    return is_signed(type) ? Json(static_cast<int64_t>(value)) : Json(static_cast<uint64_t>(value));
}

Json details_of(const StillReport& still) {
    if (const auto& timing = still.timing)
        return {{"passes", timing->passes},
                {"device", timing->device},
                {"strategy", name_of(timing->strategy)},
                {"ms_per_pass", timing->seconds_per_pass * 1e3}};
    Json details{{"computed_by", still.computed_by}};
    if (!still.kernel) return details;
    details["ms"] = still.output.seconds * 1e3;
    const Layout& layout = still.kernel->job.result().layout;
    const Bytes& result = result_of(still.output);
    const size_t size = size_of(layout.type);
    for (size_t at = 0; !layout.is_picture && at < std::min(result.size(), max_listed_values * size); at += size)
        details["values"].push_back(json_number(layout.type, &result[at]));
    return details;
}

int print_outcome(const RunReport& run, const Options& options) {
    if (!options.json) return 0;
    Json report{{"output", options.output ? Json(*options.output) : Json()}, {"image", run.shape.text()}};
    if (run.still) report.update(details_of(*run.still));
    if (run.video_frames) report["frames"] = *run.video_frames;
    report["notes"] = run.notes;
    print_json(report);
    return 0;
}

int print_outcome(const std::vector<FileOutcome>& outcomes, const Options& options) {
    Json files = Json::array();
    for (const FileOutcome& file : outcomes)
        files.push_back(file.exit_status == 0 ? Json{{"input", file.input}, {"output", file.output.string()}}
                                              : Json{{"input", file.input}, {"error", file.error}});
    if (options.json) print_json({{"files", files}});
    return std::ranges::max(outcomes, {}, &FileOutcome::exit_status).exit_status;
}

}  // namespace

int run_command(const Options& options) {
    const RunFiles files{.more_inputs = options.more_files,
                         .output = options.output,
                         .frames = options.frames,
                         .sheet = options.sheet,
                         .animation = options.animation,
                         .quality = options.quality ? Quality(integer_flag("--quality", *options.quality)) : Quality(),
                         .overwrite_input = options.overwrite_input,
                         .failed = print_error};
    return std::visit([&](const auto& outcome) { return print_outcome(outcome, options); },
                      run_files(request_of(options), files));
}

}  // namespace passlens
