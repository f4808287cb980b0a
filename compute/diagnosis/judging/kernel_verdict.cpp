#include "judging/kernel_verdict.hpp"

#include "filter/spread.hpp"
#include "images/pictures.hpp"
#include "judging/guarded_run.hpp"
#include "judging/reshaped_reference.hpp"
#include "launch/bind.hpp"
#include "launch/setting_error.hpp"

namespace passlens {
namespace {

bool uses_floats(const KernelJob& kernel) {
    return std::ranges::any_of(kernel.inspection.kernels, &Signature::uses_floats);
}

Comparison judge_by_lockstep(const KernelJob& kernel, const cv::Mat& picture, ReplayWorker& worker,
                             const Control& control) {
    const Replay intended = worker.replay(recording_of(kernel.job), {.order = {Schedule::lockstep}}, control);
    if (!intended.unfinished.empty()) throw Incomplete("{}", intended.unfinished);
    for (const Finding& finding : intended.findings)
        if (finding.kind == FindingKind::write_race && finding.is_fault())
            throw Incomplete(
                "There is no reference: the project has no stages, and a kernel with a write race (line {}) has no "
                "lockstep result. Mend the race, or give --expected.",
                finding.place.line);
    const bool faulty = intended.has_faults();
    Comparison comparison =
        judge_against(kernel.picture_of(intended.output), picture, uses_floats(kernel) && !faulty, kernel.input);
    comparison.verdict.arithmetic_unchecked = true;
    return comparison;
}

}  // namespace

std::string replay_title(const Order& order) {
    const bool by_chance = order.schedule == Schedule::shuffled || order.schedule == Schedule::gpu;
    return fmt::format("replay, schedule {}{}", name_of(order.schedule),
                       by_chance ? fmt::format(", seed {}", order.seed) : "");
}

KernelRun run_kernel(const Job& job, Venue venue, bool keep_frames, ReplayWorker& worker, const Control& control,
                     int runs) {
    if (job.source.is_cuda() && !venue.order) venue.order.emplace();
    if (venue.order) {
        Replay replay = worker.replay(
            recording_of(job), {.order = *venue.order, .find_faults = false, .keep_frames = keep_frames}, control);
        if (!replay.unfinished.empty()) throw Incomplete("{}", replay.unfinished);
        return {std::move(replay.output), replay_title(*venue.order)};
    }
    DeviceRuns done = run_if_it_ends({recording_of(job), venue.device, keep_frames, runs}, worker, control);
    for (const auto time : {&Output::seconds, &Output::copy_seconds})
        done.outputs[0].*time = (*std::ranges::min_element(done.outputs, {}, time)).*time;
    return {std::move(done.outputs[0]), done.device};
}

Comparison with_lost_samples(Comparison comparison, const KernelJob& kernel, const Output& output) {
    const Layout& layout = kernel.job.result().layout;
    const cv::Mat held = image_of_bytes(result_of(output), layout, kernel.input.depth());
    if (held.depth() != CV_32F || comparison.reference.depth() == CV_32F) return comparison;
    // A kernel may leave saturating to the host, so samples may lie as far out as the stages' sums can.
    const double white = full_scale(kernel.input.depth());
    const Chain chain(kernel.document.project.stages);
    const double reach = 2 * peak_until(white, chain, chain.last_frame()) / (is_float(layout.type) ? white : 1);
    const double most = kernel.is_defined_by_stages() ? std::min<double>(reach, FLT_MAX) : FLT_MAX;
    const int lost = cv::countNonZero(any_channel(~(cv::abs(held.reshape(1)) <= most), held.channels()));
    if (lost == 0) return comparison;
    Verdict& verdict = comparison.verdict;
    verdict.agreement = Agreement::differs;
    verdict.difference.pixels = std::clamp<int64_t>(lost, verdict.difference.pixels, verdict.total_pixels);
    verdict.difference.max_error = INFINITY;
    verdict.reason = fmt::format("In {} the buffer holds NaN, infinity or a number that the filter cannot give.",
                                 counted(lost, "pixel"));
    return comparison;
}

std::optional<Comparison> judge_without_stages(const KernelJob& kernel, const cv::Mat& picture, ReplayWorker& worker,
                                               const Control& control) {
    const Project& project = kernel.document.project;
    if (!project.kernel->reference.empty())
        return judge_against(reshaped_reference(kernel, control), picture, uses_floats(kernel), kernel.input);
    if (project.stages.empty()) return judge_by_lockstep(kernel, picture, worker, control);
    return std::nullopt;
}

Comparison judge_kernel(const KernelJob& kernel, const Output& output, const Venue& venue, ReplayWorker& worker,
                        const Control& control, const Announce& announce) {
    const Project& project = kernel.document.project;
    const cv::Mat picture = kernel.picture_of(output);
    if (const auto comparison = judge_without_stages(kernel, picture, worker, control))
        return project.kernel->reference.empty() ? *comparison : with_lost_samples(*comparison, kernel, output);
    if (picture.size() != kernel.input.size())
        throw SettingError({{.key = SettingKey::result},
                            fmt::format("The result is {}x{}, but the stages define one of {}x{}. Give the kernel a "
                                        "reference, or give --expected.",
                                        picture.cols, picture.rows, kernel.input.cols, kernel.input.rows)});
    Subject subject;
    if (project.stages.size() == 1 && depends_on_passes(*project.kernel) && project.kernel->launches.size() == 1 &&
        (project.kernel->launches[0].swap.size() == 2 || !project.kernel->launches[0].repeat.empty()))
        subject.frame = [&](int passes, const Control& rerun) {
            Document fewer = kernel.document;
            fewer.project.stages[0].passes = passes;
            const KernelJob bound = bind_document(fewer, kernel.inspection);
            return bound.picture_of(run_kernel(bound.job, venue, false, worker, rerun).output);
        };
    const Chain chain(project.stages);
    Judge judge(kernel.input, subject);
    judge.set_chain(chain);
    const auto with_groups = [&](Comparison comparison) {
        if (comparison.verdict.agreement == Agreement::differs && kernel.group())
            comparison.verdict.along_groups = errors_follow_groups(comparison.reference, picture, kernel.group());
        return with_lost_samples(comparison, kernel, output);
    };
    return with_groups(judge.compare(chain.last_frame(), picture, control, [&](const Comparison& early) {
        if (announce) announce(with_groups(early));
    }));
}

}  // namespace passlens
