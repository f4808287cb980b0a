#include "tasks/check.hpp"

#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "findings/finding_text.hpp"

namespace passlens {
namespace {

Json json_of(const std::vector<Place>& calls) {
    Json list = Json::array();
    for (const Place& call : calls) list.push_back({{"file", call.file}, {"line", call.line}});
    return list;
}

Json json_of(const Finding& finding) {
    const auto line = [](const Place& place) { return place.line > 0 ? Json(place.line) : Json(); };
    return {{"kind", name_of(finding.kind)},
            {"severity", finding.is_fault() ? "fault" : "note"},
            {"space", name_of(finding.space)},
            {"across", finding.across ? Json(name_of(*finding.across)) : Json()},
            {"buffer", finding.buffer},
            {"name", finding.name()},
            {"kernel", finding.kernel.empty() ? Json() : Json(finding.kernel)},
            {"launch", finding.kernel.empty() ? Json() : Json(finding.launch + 1)},
            {"file", finding.place.file},
            {"line", line(finding.place)},
            {"other_file", finding.other_place.file},
            {"other_line", line(finding.other_place)},
            {"calls", json_of(finding.calls)},
            {"other_calls", json_of(finding.other_calls)},
            {"count", finding.count},
            {"message", describe(finding).message()}};
}

}  // namespace

int check_command(const Options& options) {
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
                    {"schedule", name_of(order.schedule)},
                    {"guesses", guesses}});
    } else {
        for (const Finding& finding : replay.findings) fmt::print("{}\n", report_of(finding, check.job.source));
        fmt::print("{}\n", summary_of(replay));
    }
    return !replay.unfinished.empty() ? 3 : replay.has_faults() ? 1 : 0;
}

}  // namespace passlens
