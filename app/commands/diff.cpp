#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "commands/task.hpp"
#include "device/pipeline.hpp"
#include "filter/alpha.hpp"
#include "judging/strategy_replay.hpp"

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

/// Says the verdict as soon as there is one, since the searches that follow take seconds.
class Herald {
public:
    explicit Herald(bool json) : json_(json) {}

    /// A second time, it adds only what the search for the first pass found.
    void say(const Verdict& verdict) {
        const bool is_news = !std::exchange(has_spoken_, true);
        if (json_ && is_news && verdict.agreement == Agreement::differs)
            print_note(verdict.sentence() + " Looking for causes.");
        if (json_) return;
        if (is_news)
            fmt::print("{}\n", verdict.sentence());
        else if (verdict.first_differing_pass)
            fmt::print("It differs first in pass {}.\n", *verdict.first_differing_pass);
        else if (verdict.first_pass_cut_short)
            fmt::print("The search for the first pass that differs was cut short.\n");
        std::fflush(stdout);
    }

private:
    bool json_;
    bool has_spoken_ = false;
};

/// That picture is the reference whatever the stages say.
Comparison judge_by_expected(const Task& task, const std::string& file, const cv::Mat& picture) {
    return judge_against(picture_from(file, task), picture, picture.depth() == CV_32F, task.input);
}

Comparison with_usual_groups(Comparison comparison, const cv::Mat& picture) {
    if (comparison.verdict.agreement == Agreement::differs)
        comparison.verdict.along_groups = errors_follow_groups(comparison.reference, picture, std::nullopt);
    return comparison;
}

Comparison judge_frames(Task& task, const Options& options, const Chain& chain, const cv::Mat& picture,
                        const Subject& subject) {
    if (options.expected) return judge_by_expected(task, *options.expected, picture);
    Judge judge(task.input, subject);
    judge.set_chain(chain);
    const ProgressLine progress(task.control, "Comparing", chain.last_frame());
    return with_usual_groups(judge.compare(chain.last_frame(), picture, task.control), picture);
}

Judged judge_result(Task& task, const Options& options, const std::string& file) {
    const cv::Mat picture = picture_from(file, task);
    if (options.expected)
        return {picture, judge_by_expected(task, *options.expected, held_like(task.input, picture).value_or(picture)),
                file};
    const std::vector<Stage>& stages = task.document.project.stages;
    const ProgressLine progress(task.control, "Comparing", Chain(stages).last_frame());
    return {
        picture,
        with_usual_groups(judge_file(task.input, stages, picture, task.control), converted_like(task.input, picture)),
        file};
}

Judged judge_strategy(Task& task, const Options& options) {
    const Project& project = task.document.project;
    const Chain chain = chain_on(task.input, project.stages, project.strategy);
    if (task.venue.order) {
        const StrategyReplay replayed = replay_strategy(task.input, project.stages, project.strategy,
                                                        {*task.venue.order, false}, task.worker, task.control);
        if (!replayed.replay.unfinished.empty()) throw Incomplete("{}", replayed.replay.unfinished);
        return {replayed.picture, judge_frames(task, options, chain, replayed.picture, {.promises_exact = true}),
                replay_title(*task.venue.order)};
    }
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
    judged.comparison = judge_frames(task, options, chain, judged.picture, subject_of(pipeline));
    return judged;
}

Judged judge(Task& task, const Options& options, Herald& herald) {
    if (options.result) return judge_result(task, options, *options.result);
    if (!task.kernel) return judge_strategy(task, options);
    const KernelRun run = run_kernel(task.kernel->job, task.venue, false, task.worker, task.control);
    show_printed(run.output, options);
    const cv::Mat picture = task.kernel->picture_of(run.output);
    return {picture,
            options.expected
                ? with_lost_samples(judge_by_expected(task, *options.expected, picture), *task.kernel, run.output)
                : judge_kernel(*task.kernel, run.output, task.venue, task.worker, task.control,
                               [&](const Comparison& early) { herald.say(early.verdict); }),
            run.computed_by};
}

/// The verdict stands whatever becomes of the search for its causes.
CauseSearch causes_of(Task& task, const Options& options, const Judged& judged) {
    const Project& project = task.document.project;
    const double seconds = options.search_seconds.value_or(cause_search_seconds);
    std::optional<StrategyReplay> checked;
    bool is_checked_whole = true;
    try {
        // Twice as long, since it compiles first, and a fault with its line is the best cause of all.
        const Control control = within_seconds(task.control, 2 * seconds);
        if (task.kernel)
            checked = {task.kernel->job, task.worker.replay(recording_of(task.kernel->job), {}, control)};
        else if (project.strategy == Strategy::one_launch && !options.result)
            checked = replay_strategy(task.input, project.stages, project.strategy, {}, task.worker, control);
        is_checked_whole = !checked || checked->replay.unfinished.empty();
    } catch (const Incomplete&) {
        is_checked_whole = false;
    }
    CauseSearch search;
    if (!options.expected && (!task.kernel || task.kernel->is_defined_by_stages()))
        search = search_causes(task.input, project.stages, converted_like(task.input, judged.picture),
                               within_seconds(task.control, seconds), judged.comparison.right);
    if (checked) search.causes = with_findings(search.causes, checked->replay.findings);
    if (!is_checked_whole) search.untried.emplace_back("the rest of the replay");
    return search;
}

void print_causes(const CauseSearch& search) {
    for (const Cause& cause : search.causes) fmt::print("Cause [{}]: {}\n", cause.kind, cause.message);
    if (search.is_cut_short())
        fmt::print("{} So does --search-time.\n", search.cut_short_sentence());
    else if (search.causes.empty())
        fmt::print("No known mistake reproduces it.\n");
}

}  // namespace

int diff_command(const Options& options) {
    Task task(options);
    Herald herald(options.json);
    const Judged judged = judge(task, options, herald);
    const Verdict& verdict = judged.comparison.verdict;
    const bool differs = verdict.agreement == Agreement::differs;
    const int status = verdict.matches() ? 0 : differs ? 1 : 3;
    herald.say(verdict);
    if (!options.json) {
        fmt::print("{}, from {}.\n", Shape::of(judged.picture).text(), judged.computed_by);
        std::fflush(stdout);
        if (differs) print_causes(causes_of(task, options, judged));
        return status;
    }
    const CauseSearch search = differs ? causes_of(task, options, judged) : CauseSearch();
    Json report{{"verdict", name_of(verdict.agreement)},
                {"message", verdict.sentence()},
                {"differing_pixels", verdict.difference.pixels},
                {"max_error", std::min(verdict.difference.max_error, DBL_MAX)},
                {"first_differing_pass", verdict.first_differing_pass ? Json(*verdict.first_differing_pass) : Json()},
                {"along_group_edges",
                 verdict.along_groups ? Json{verdict.along_groups->width, verdict.along_groups->height} : Json()},
                {"arithmetic_checked", !verdict.arithmetic_unchecked},
                {"causes", Json::array()},
                {"search_cut_short", search.is_cut_short() || verdict.first_pass_cut_short},
                {"untried_causes", search.untried},
                {"computed_by", judged.computed_by}};
    for (const Cause& cause : search.causes)
        report["causes"].push_back({{"kind", cause.kind}, {"message", cause.message}});
    if (status == 3) report["error"] = verdict.sentence();
    report.update(judged.details);
    print_json(report);
    return status;
}

}  // namespace passlens
