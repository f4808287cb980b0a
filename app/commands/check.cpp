#include "tasks/check.hpp"

#include "commands/commands.hpp"
#include "findings/finding_text.hpp"
#include "program_commands/findings_json.hpp"

namespace passlens {

int check_command(const Options& options) {
    if (names_a_program(options))
        return options.report || options.playback ? report_program_command(options) : check_program_command(options);
    if (!options.more_files.empty())
        throw InputError("check takes one file. To build and run a program's sources, put -- after them.");
    TaskRequest request = request_of(options);
    // With an order, nothing goes to a device.
    const Order order = request.venue.order.value_or(Order());
    request.venue.order = order;
    std::vector<std::string> guesses;
    request.guessed = [&guesses, print = request.guessed](const GuessedDocument& guessed) {
        guesses = guessed.lines;
        print(guessed);
    };
    const Task task = start_task(request);
    const Check check = check_task(task, order);
    write_check(task, check, {options.report, options.playback}, request.overrides);

    const Replay& replay = check.replay;
    task.events.printed(replay.output.printed);
    if (!replay.unfinished.empty()) print_error(replay.unfinished);
    if (options.json) {
        Json findings = Json::array();
        for (const Finding& finding : replay.findings) findings.push_back(json_of(finding));
        print_json({{"verdict", replay.verdict()},
                    {"message", summary_of(replay)},
                    {"findings", findings},
                    {"launches", check.job.launch_count()},
                    {"schedule", name_of(order.schedule)},
                    {"guesses", guesses}});
    } else {
        for (const Finding& finding : replay.findings) fmt::print("{}\n", report_of(finding, check.job.source));
        fmt::print("{}\n", summary_of(replay));
    }
    return !replay.unfinished.empty() ? 3 : replay.has_faults() ? 1 : 0;
}

}  // namespace passlens
