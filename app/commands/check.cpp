#include "base/text.hpp"
#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "commands/task.hpp"
#include "explain/overlay.hpp"
#include "explain/report_page.hpp"
#include "findings/finding_text.hpp"
#include "judging/strategy_replay.hpp"

namespace passlens {
namespace {

Json json_of(const Finding& finding) {
    const auto line = [](const Place& place) { return place.line > 0 ? Json(place.line) : Json(); };
    return {{"kind", name_of(finding.kind)},
            {"severity", finding.is_fault() ? "fault" : "note"},
            {"space", name_of(finding.space)},
            {"across", finding.across ? Json(name_of(*finding.across)) : Json()},
            {"buffer", finding.buffer},
            {"file", finding.place.file},
            {"line", line(finding.place)},
            {"other_file", finding.other_place.file},
            {"other_line", line(finding.other_place)},
            {"count", finding.count},
            {"message", describe(finding).message()}};
}

void write_pictures(Task& task, const Options& options, const Job& job, const Replay& replay, const Order& order) {
    for (const auto& path : {options.report, options.playback})
        if (path) spare_inputs(*path, options, task.document.project);
    std::shared_ptr<const Story> story;
    try {
        if (replay.unfinished.empty() && !job.buffers.empty())
            story = std::make_shared<Story>(
                job, task.input, order,
                task.worker.trace(recording_of(job), 1, order, {.time_limit = task.control.time_limit}));
    } catch (const Incomplete& error) {
        print_note(fmt::format("There are no pictures. {}", error.what()));
    }
    if (options.report) write_file(*options.report, report_page(job, replay, order, story.get()));
    if (options.playback && story) save_playback(story, *options.playback);
}

}  // namespace

int check_command(const Options& options) {
    Task task(options, false);
    const ReplayOptions how{.order = task.venue.order.value_or(Order())};
    Job job;
    Replay replay;
    if (task.kernel) {
        job = task.kernel->job;
        replay = task.worker.replay(recording_of(job), how, task.control);
    } else {
        StrategyReplay built_in = replay_strategy(task.input, task.document.project.stages,
                                                  task.document.project.strategy, how, task.worker, task.control);
        job = std::move(built_in.job);
        replay = std::move(built_in.replay);
    }

    if (options.report || options.playback) write_pictures(task, options, job, replay, how.order);
    show_printed(replay.output, options);
    if (!replay.unfinished.empty()) fmt::print(stderr, "passlens: {}\n", replay.unfinished);
    if (options.json) {
        Json findings = Json::array();
        for (const Finding& finding : replay.findings) findings.push_back(json_of(finding));
        print_json({{"verdict", replay.verdict()},
                    {"message", summary_of(replay)},
                    {"findings", findings},
                    {"schedule", name_of(how.order.schedule)},
                    {"guesses", task.guesses}});
    } else {
        for (const Finding& finding : replay.findings) fmt::print("{}\n", report_of(finding, job.source));
        fmt::print("{}\n", summary_of(replay));
    }
    return !replay.unfinished.empty() ? 3 : replay.has_faults() ? 1 : 0;
}

}  // namespace passlens
