#include "tasks/check.hpp"

#include "explain/launch_text.hpp"
#include "explain/overlay.hpp"
#include "explain/report_page.hpp"
#include "judging/strategy_replay.hpp"

namespace passlens {

Check check_task(const Task& task, const Order& order) {
    if (task.kernel)
        return {task.kernel->job, order, task.worker().replay(recording_of(task.kernel->job), {order}, task.control)};
    const Project& project = task.document.project;
    StrategyReplay built_in =
        replay_strategy(task.input, project.stages, project.strategy, {order}, task.worker(), task.control);
    return {std::move(built_in.job), order, std::move(built_in.replay)};
}

std::shared_ptr<const Story> story_of(const Task& task, const Check& check, uint64_t id) {
    return std::make_shared<const Story>(check.job, task.input.pixels(), check.order,
                                         task.worker().trace(recording_of(check.job), id, check.order, task.control));
}

void write_check(const Task& task, const Check& check, const CheckFiles& files, const Overrides& inputs) {
    if (!files.report && !files.playback) return;
    for (const auto& path : {files.report, files.playback})
        if (path) spare_inputs(*path, inputs, task.document.project);
    std::shared_ptr<const Story> story;
    try {
        if (check.replay.unfinished.empty() && !check.job.buffers.empty()) story = story_of(task.afresh(), check, 1);
    } catch (const Incomplete& error) {
        task.events.note(fmt::format("There are no pictures. {}", error.what()));
    }
    if (files.report)
        write_file(*files.report, report_page(check.job, check.replay, check.order, story.get(),
                                              guess_warning(task.document, check.job)));
    if (files.playback && story) save_playback(story, *files.playback);
}

}  // namespace passlens
