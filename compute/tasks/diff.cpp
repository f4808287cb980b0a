#include "tasks/diff.hpp"

namespace passlens {
namespace {

/// In the light that the filter works in.
cv::Mat picture_from(const std::string& file, const Project& project) {
    project.require_all_channels("A comparison with a file");
    const cv::Mat pixels = load_picture(file, project.raw).pixels;
    if (project.light == Light::linear && pixels.depth() != CV_32F)
        throw InputError(
            "\"{}\" was rounded after leaving linear light, so the bound does not hold. Save it as floats.", file);
    return project.light == Light::linear ? to_linear_light(pixels) : pixels;
}

Comparison judge_by_expected(const Task& task, const std::string& file, const cv::Mat& picture) {
    return judge_against(picture_from(file, task.document.project), picture, picture.depth() == CV_32F,
                         task.input.pixels());
}

Comparison with_usual_groups(Comparison comparison, const cv::Mat& picture) {
    if (comparison.verdict.agreement == Agreement::differs)
        comparison.verdict.along_groups = errors_follow_groups(comparison.reference, picture, std::nullopt);
    return comparison;
}

Comparison judge_strategy(const Task& task, const TaskRun& run, const cv::Mat& picture) {
    const Chain chain = task.input.chain(task.document.project.stages, task.document.project.strategy);
    Judge judge(task.input.pixels(), run.subject());
    judge.set_chain(chain);
    const Control control = task.events.following(task.control, {"Comparing", chain.last_frame()});
    return with_usual_groups(judge.compare(chain.last_frame(), picture, control), picture);
}

Comparison judge_foreign_result(const Task& task, const cv::Mat& picture, const DiffFiles& files) {
    const auto held = [&] { return held_like(task.input.pixels(), picture).value_or(picture); };
    if (files.expected) return judge_by_expected(task, *files.expected, held());
    if (task.kernel)
        if (auto comparison = judge_without_stages(*task.kernel, held(), task.worker(), task.control))
            return *comparison;
    const std::vector<Stage>& stages = task.document.project.stages;
    const Control control = task.events.following(task.control, {"Comparing", Chain(stages).last_frame()});
    return with_usual_groups(judge_file(task.input.pixels(), stages, picture, control),
                             converted_like(task.input.pixels(), picture));
}

}  // namespace

Diff diff_run(const Task& task, const TaskRun& run, const DiffFiles& files, const Announce& announce) {
    const cv::Mat picture = run.result(task.events.following(task.control, {"Filtering", run.last_frame()}));
    // Before judging, which runs passes again.
    Diff diff{.picture = picture, .computed_by = run.computed_by(), .timing = run.timing(), .files = files};
    if (files.expected) {
        diff.comparison = judge_by_expected(task, *files.expected, picture);
        if (task.kernel) diff.comparison = with_lost_samples(diff.comparison, *task.kernel, run.output());
    } else if (task.kernel) {
        diff.comparison = judge_kernel(*task.kernel, run.output(), task.venue, task.worker(), task.control, announce);
    } else {
        diff.comparison = judge_strategy(task, run, picture);
    }
    return diff;
}

Diff diff_foreign(const Task& task, const cv::Mat& picture, const DiffFiles& files) {
    task.document.project.require_all_channels("A comparison with another program");
    return {picture, judge_foreign_result(task, picture, files), *files.result, std::nullopt, files};
}

Diff diff_task(const Task& task, const DiffFiles& files, const Announce& announce) {
    if (!files.result) return diff_run(task, TaskRun(task), files, announce);
    return diff_foreign(task, picture_from(*files.result, task.document.project), files);
}

}  // namespace passlens
