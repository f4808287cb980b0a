#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "commands/task.hpp"
#include "device/pipeline.hpp"
#include "live/strategy_replay.hpp"

namespace passlens {
namespace {

/// A picture, its verdict, and how it came about.
struct Judged {
    cv::Mat picture;
    Comparison comparison;
    std::string computed_by;
    Json details = Json::object();
};

/// In the light that the filter works in.
cv::Mat picture_from(const std::string& file, const Task& task) {
    const Project& project = task.document.project;
    const cv::Mat pixels = load_picture(file, project.raw).pixels;
    if (project.light == Light::linear && pixels.depth() != CV_32F)
        throw InputError(
            "\"{}\" was rounded after leaving linear light, so the bound does not hold. Save it as floats.", file);
    return project.light == Light::linear ? to_linear_light(pixels) : pixels;
}

/// With --expected, that picture is the reference whatever the stages say.
Comparison judge_picture(Task& task, const Options& options, const cv::Mat& picture, const Subject& subject) {
    if (options.expected)
        return judge_against(picture_from(*options.expected, task), picture, picture.depth() == CV_32F);
    if (task.kernel && !options.result)
        return judge_kernel(*task.kernel, picture, task.venue, task.worker, task.control);
    if (picture.size() != task.input.size())
        throw InputError("The result is {}x{}, but the input is {}x{}.", picture.cols, picture.rows, task.input.cols,
                         task.input.rows);
    const Chain chain(task.document.project.stages);
    Judge judge(task.input, subject);
    judge.set_chain(chain);
    const ProgressLine progress(task.control, "Comparing", chain.last_frame());
    Comparison comparison = judge.compare(chain.last_frame(), picture, task.control);
    if (comparison.verdict.agreement == Agreement::differs)
        comparison.verdict.along_groups = errors_follow_groups(comparison.reference, picture, std::nullopt);
    return comparison;
}

Judged judge_strategy(Task& task, const Options& options) {
    const Project& project = task.document.project;
    if (task.venue.order) {
        const StrategyReplay replayed = replay_strategy(task.input, project.stages, project.strategy,
                                                        {*task.venue.order, false}, task.worker, task.control);
        if (!replayed.replay.unfinished.empty()) throw Incomplete("{}", replayed.replay.unfinished);
        return {replayed.picture, judge_picture(task, options, replayed.picture, {.promises_exact = true}),
                replay_title(*task.venue.order)};
    }
    const Chain chain(project.stages);
    const auto device = std::make_shared<Device>(choose_device(options.device));
    Pipeline pipeline(device, task.input);
    pipeline.set_filter(chain, project.strategy);
    Judged judged;
    {
        const ProgressLine progress(task.control, "Filtering", chain.last_frame());
        judged.picture = pipeline.picture(chain.last_frame(), task.control);
    }
    const double milliseconds = pipeline.seconds_per_pass().value_or(0) * 1e3;
    const std::string_view strategy = name_of(pipeline.strategy_used());
    judged.computed_by = fmt::format("{}: {}, strategy {}, {:.3g} ms a pass", device->info().kind(),
                                     device->info().name, strategy, milliseconds);
    judged.details = {{"device", device->info().name}, {"strategy", strategy}, {"ms_per_pass", milliseconds}};
    judged.comparison = judge_picture(task, options, judged.picture, subject_of(pipeline));
    return judged;
}

Judged judge(Task& task, const Options& options) {
    if (options.result) {
        const cv::Mat picture = converted_like(task.input, picture_from(*options.result, task));
        return {picture, judge_picture(task, options, picture, {}), *options.result};
    }
    if (!task.kernel) return judge_strategy(task, options);
    const KernelRun run = run_kernel(task.kernel->job, task.venue, false, task.worker, task.control);
    show_printed(run.output, options);
    const cv::Mat picture = task.kernel->picture_of(run.output);
    return {picture, judge_picture(task, options, picture, {}), run.computed_by};
}

/// The verdict stands even if the search for its causes runs out of time.
std::vector<Cause> causes_of(Task& task, const Options& options, const cv::Mat& picture) {
    std::vector<Cause> causes;
    const Project& project = task.document.project;
    try {
        std::optional<StrategyReplay> checked;
        if (task.kernel)
            checked = {task.kernel->job, task.worker.replay(task.kernel->job, {}, task.control)};
        else if (project.strategy == Strategy::one_launch && !options.result)
            checked = replay_strategy(task.input, project.stages, project.strategy, {}, task.worker, task.control);
        if (checked) causes = with_findings({}, checked->replay.findings, checked->job);
        if (options.expected || (task.kernel && !task.kernel->is_defined_by_stages())) return causes;
        causes = find_causes(task.input, project.stages, picture, task.control);
        if (checked) causes = with_findings(causes, checked->replay.findings, checked->job);
    } catch (const Incomplete& error) {
        print_note(fmt::format("The search for causes ended early. {}", error.what()));
    }
    return causes;
}

}  // namespace

int diff_command(const Options& options) {
    Task task(options);
    const Judged judged = judge(task, options);
    const Verdict& verdict = judged.comparison.verdict;
    const bool differs = verdict.agreement == Agreement::differs;
    const std::vector<Cause> causes = differs ? causes_of(task, options, judged.picture) : std::vector<Cause>();
    if (!options.json) {
        fmt::print("{}\n{}, from {}.\n", verdict.sentence(), Shape::of(judged.picture).text(), judged.computed_by);
        for (const Cause& cause : causes) fmt::print("Cause [{}]: {}\n", cause.kind, cause.message);
        if (differs && causes.empty()) fmt::print("No known mistake reproduces it.\n");
        return differs ? 1 : 0;
    }
    Json report{{"verdict", name_of(verdict.agreement)},
                {"message", verdict.sentence()},
                {"differing_pixels", verdict.difference.pixels},
                {"max_error", std::min(verdict.difference.max_error, DBL_MAX)},
                {"first_differing_pass", verdict.first_differing_pass ? Json(*verdict.first_differing_pass) : Json()},
                {"along_group_edges",
                 verdict.along_groups ? Json{verdict.along_groups->width, verdict.along_groups->height} : Json()},
                {"arithmetic_checked", !verdict.arithmetic_unchecked},
                {"causes", Json::array()},
                {"computed_by", judged.computed_by}};
    for (const Cause& cause : causes) report["causes"].push_back({{"kind", cause.kind}, {"message", cause.message}});
    report.update(judged.details);
    print_json(report);
    return differs ? 1 : 0;
}

}  // namespace passlens
