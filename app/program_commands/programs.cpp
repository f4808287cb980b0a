#include "program_commands/programs.hpp"

#include "archive/recording_file.hpp"
#include "findings/finding_text.hpp"
#include "program_commands/findings_json.hpp"
#include "programs/buffers.hpp"
#include "programs/verdict.hpp"

namespace passlens {
namespace {

/// A program takes as long as it takes, and so may its check, unless --timeout says otherwise.
Control control_of(const Options& options) {
    return {.time_limit = time_limit_of(options)};
}

void print_program_check(const ProgramRun& run, const ProgramCheck& check) {
    for (size_t process = 0; process < run.processes.size(); ++process)
        for (const Finding& finding : check.replays[process].findings)
            fmt::print("{}\n", report_of(finding, run.processes[process].source_of(finding.program)));
    for (const std::string& remark : check.remarks) fmt::print("{}\n", remark);
    fmt::print("{}\n", check.summary());
}

Json json_of_device(const DeviceComparison& device) {
    Json json{{"agreement", name_of(device.agreement)}, {"compared_bytes", device.compared_bytes}};
    if (device.agreement > Likeness::same)
        json.update({{"launch", device.launch < 0 ? Json() : Json(device.launch + 1)},
                     {"launches_in_doubt", device.launches_in_doubt},
                     {"kernel", device.kernel},
                     {"buffer", device.buffer},
                     {"differing_bytes", device.differing_bytes},
                     {"first_byte", device.first_byte},
                     {"device_value", device.device_value},
                     {"replay_value", device.replay_value}});
    return json;
}

Json json_of_program(const ProgramRun& run, const ProgramCheck& check, const Order& order) {
    Json findings = Json::array();
    for (const Finding& finding : check.findings()) findings.push_back(json_of(finding));
    return {{"verdict", check.verdict()},
            {"message", check.summary()},
            {"findings", findings},
            {"launches", check.launches},
            {"program_exit", run.exit_status ? Json(*run.exit_status) : Json()},
            {"device", json_of_device(check.device)},
            {"gaps", check.gaps},
            {"remarks", check.remarks},
            {"schedule", name_of(order.schedule)}};
}

}  // namespace

bool names_a_program(const Options& options) {
    return options.program || (options.file && is_recording_file(*options.file));
}

ProgramRun run_of(const Options& options, ReplayWorker& worker) {
    ProgramRun run = options.program ? record_program(program_request_of(options), worker, control_of(options))
                                     : load_recording(*options.file);
    if (!options.launches) return run;
    for (Recording& recording : run.processes) recording = only_launches(recording, *options.launches);
    std::erase_if(run.processes, [](const Recording& recording) { return recording.commands.empty(); });
    if (run.processes.empty())
        throw InputError("{} has no launch that --launch {} names.", run.name, *options.launches);
    return run;
}

int tell_verdict(const ProgramRun& run, const ProgramCheck& check, const Order& order, const Options& options) {
    for (const std::string& gap : check.gaps) print_error(gap);
    if (options.json)
        print_json(json_of_program(run, check, order));
    else
        print_program_check(run, check);
    return check.has_faults() ? 1 : check.gaps.empty() ? 0 : 3;
}

int check_program_command(const Options& options) {
    const Order order = order_of(options).value_or(Order());
    ReplayWorker worker;
    const ProgramRun run = run_of(options, worker);
    return tell_verdict(run, check_program(run, order, worker, control_of(options)), order, options);
}

int record_command(const Options& options) {
    if (!options.program)
        throw InputError("Put the program after --, as in: passlens record -o run.recording -- ./blur in.png");
    if (!is_recording_file(*options.output)) throw InputError("The name of a recording ends in .recording.");
    ReplayWorker worker;
    const ProgramRun run = run_of(options, worker);
    save_recording(run, *options.output);
    const int64_t launches = launch_count(run);
    if (options.json)
        print_json({{"output", *options.output},
                    {"launches", launches},
                    {"program_exit", run.exit_status ? Json(*run.exit_status) : Json()}});
    else
        fmt::print(stderr, "Saved {} of {} as {}.\n", counted(launches, "launch", "launches"), run.name,
                   *options.output);
    return 0;
}

}  // namespace passlens
