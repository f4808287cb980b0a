#include "background/kernel_live.hpp"

#include <opencv2/imgproc.hpp>

#include "background/live.hpp"
#include "compare/envelope.hpp"
#include "judging/guarded_run.hpp"
#include "launch/transfers.hpp"

namespace passlens {
namespace {

/// So that typing does not start a compiler at every letter.
constexpr std::chrono::milliseconds typing_pause{200};
constexpr size_t max_thumbnails = 512;

cv::Mat thumbnail_of(const cv::Mat& picture) {
    return passlens::thumbnail_of(picture, Live::thumbnail_bounds);
}

/// Each step has a time limit of its own.
Control afresh(const Control& control) {
    return {control.stop, control.time_limit};
}

Venue venue_of(const KernelRequest& request) {
    return {request.device, request.on_device ? std::nullopt : std::optional(request.order)};
}

}  // namespace

KernelLive::~KernelLive() {
    stop();
    for (LatestJob* thread : {&main_thread_, &side_thread_, &device_thread_}) thread->wait();
}

Diagnosis KernelLive::diagnosis() const {
    const std::scoped_lock lock(mutex_);
    return diagnosis_;
}

void KernelLive::amend(uint64_t number, const std::function<void(Diagnosis&)>& change) {
    {
        const std::scoped_lock lock(mutex_);
        if (diagnosis_.request != number || stop_.stop_requested()) return;
        change(diagnosis_);
    }
    on_change_();
}

bool KernelLive::attempt(uint64_t number, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        amend(number, [&](Diagnosis& known) {
            if (const auto* compiler = dynamic_cast<const CompileError*>(&error))
                known.inspection.diagnostics = compiler->diagnostics();
            if (const auto* copy = dynamic_cast<const RefusedCopy*>(&error)) known.refused = copy->job();
            if (known.error.empty()) known.error = message_of(error);
        });
        return false;
    }
}

/// Jobs stop with their request, and not with the thread's next job, which would end a worker that is worth keeping.
void KernelLive::post(LatestJob& thread, Work work) {
    diagnosis_.jobs += thread.post([this, work = std::move(work), number = diagnosis_.request,
                                    stop = stop_.get_token()](const std::stop_token&) {
        attempt(number, [&] { work({stop, step_seconds_}); });
        amend(number, [](Diagnosis& known) { --known.jobs; });
    })
                           ? 0
                           : 1;
}

void KernelLive::submit(KernelRequest request, uint64_t number) {
    const std::scoped_lock lock(mutex_);
    stop_.request_stop();
    stop_ = {};
    for (LatestJob* thread : {&main_thread_, &side_thread_, &device_thread_}) thread->cancel();
    const bool typed = request.document.kernel_text != request_.document.kernel_text &&
                       request.document.project == request_.document.project;
    request_ = std::move(request);
    diagnosis_ = {.request = number};
    post(main_thread_, [this, request = request_, number, typed](const Control& control) {
        if (typed) sleep_unless_stopped(control.stop, typing_pause);
        diagnose(request, number, control);
    });
}

void KernelLive::stop() {
    const std::scoped_lock lock(mutex_);
    stop_.request_stop();
    if (std::exchange(diagnosis_.jobs, 0) > 0 && diagnosis_.error.empty()) diagnosis_.error = "Stopped.";
}

std::shared_ptr<const KernelJob> KernelLive::prepare(const KernelRequest& request, uint64_t number,
                                                     const Control& control) {
    const Document& document = request.document;
    const KernelSpec& spec = *document.project.kernel;
    const Inspector inspector{main_worker_, request.on_device ? std::optional(request.device) : std::nullopt};
    GuessedDocument ready{document};
    if (spec.launches.empty() || spec == document.guess) {
        ready = guess_document(document, spec.launches.empty() ? request.entry : spec.launches[0].name, inspector,
                               control, true);
        ready.document.guess = ready.document.project.kernel;
    } else {
        ready.inspection = inspect_document(document, inspector, control);
    }
    amend(number, [&](Diagnosis& known) {
        known.inspection = ready.inspection;
        if (ready.document != document) known.guessed = ready.document;
    });
    return std::make_shared<KernelJob>(bind_document(ready.document, ready.inspection));
}

void KernelLive::diagnose(const KernelRequest& request, uint64_t number, const Control& control) {
    const auto kernel = prepare(request, number, control);
    const Venue venue = venue_of(request);
    amend(number, [&](Diagnosis& known) { known.kernel = kernel; });
    if (request.on_device)
        attempt(number,
                [&] { amend(number, [&, devices = list_devices()](Diagnosis& known) { known.devices = devices; }); });

    // A crash on the device is just when the replay is needed, so it goes on.
    const bool ran = attempt(number, [&] {
        const KernelRun run = run_kernel(kernel->job, venue, false, main_worker_, afresh(control));
        const cv::Mat picture = kernel->picture_of(run.output);
        amend(number, [&, thumbnails = std::map<int, cv::Mat>{{0, thumbnail_of(kernel->input)},
                                                              {1, thumbnail_of(picture)}}](Diagnosis& known) {
            known.picture = picture;
            known.computed_by = run.computed_by;
            known.on_device = request.on_device && !kernel->job.source.is_cuda();
            known.seconds = run.output.seconds;
            known.copy_seconds = run.output.copy_seconds;
            known.printed = run.output.printed;
            known.thumbnails = thumbnails;
        });
        attempt(number, [&] {
            const auto show = [&](const Comparison& comparison) {
                amend(number, [&](Diagnosis& known) { known.comparison = comparison; });
            };
            show(judge_kernel(*kernel, run.output, venue, main_worker_, afresh(control), show));
        });
    });
    if (!ran && venue.order) return;

    const auto check = std::make_shared<const Replay>(
        main_worker_.replay(recording_of(kernel->job), {request.order}, afresh(control)));
    amend(number, [&](Diagnosis& known) {
        known.check = check;
        if (ran)
            post(side_thread_, [this, so_far = known, venue](const Control& side) { advise(so_far, venue, side); });
    });
    if (!check->unfinished.empty()) throw Incomplete("{}", check->unfinished);

    const auto story = std::make_shared<const Story>(
        kernel->job, kernel->input, request.order,
        main_worker_.trace(recording_of(kernel->job), number, request.order, afresh(control)));
    std::map<int, cv::Mat> thumbnails{{0, thumbnail_of(kernel->input)}};
    for (int pass = 1; pass < std::min<int>(story->result_pass(), max_thumbnails); ++pass)
        thumbnails[pass] = thumbnail_of(story->frames()[pass - 1].picture);
    amend(number, [&](Diagnosis& known) {
        if (!ran) {
            known.picture = kernel->picture_of(check->output);
            known.computed_by = replay_title(request.order);
        }
        known.story = story;
        thumbnails[known.last_frame()] = thumbnail_of(known.picture);
        known.thumbnails = thumbnails;
    });
    add_history(number, afresh(control));
}

void KernelLive::advise(const Diagnosis& known, const Venue& venue, const Control& control) {
    const KernelJob& kernel = *known.kernel;
    const auto remedies = find_remedies(kernel, *known.check, known.picture, venue, side_worker_, control);
    amend(known.request, [&](Diagnosis& now) { now.remedies = remedies; });
    if (!known.comparison || known.comparison->verdict.agreement != Agreement::differs ||
        !kernel.is_defined_by_stages())
        return;
    const CauseSearch search =
        search_causes(kernel.input, kernel.document.project.stages, known.picture,
                      within_seconds(afresh(control), cause_search_seconds), known.comparison->right);
    amend(known.request, [&](Diagnosis& now) {
        now.causes = search.causes;
        now.untried_causes = search.untried;
    });
}

void KernelLive::explain(int pass, std::optional<cv::Point> pixel) {
    const std::scoped_lock lock(mutex_);
    picked_ = pixel ? std::optional(std::pair(pass, *pixel)) : std::nullopt;
    diagnosis_.history.reset();
    if (!diagnosis_.story) return;
    if (stop_.stop_requested()) stop_ = {};
    post(main_thread_, [this, number = diagnosis_.request](const Control& control) { add_history(number, control); });
}

void KernelLive::add_history(uint64_t number, const Control& control) {
    std::unique_lock lock(mutex_);
    const auto picked = picked_;
    const auto story = diagnosis_.story;
    lock.unlock();
    if (!picked || !story) return;
    const int pass = std::min(picked->first, story->result_pass());
    const cv::Point pixel = picked->second;
    const auto watch = story->watch(pass, pixel);
    const PixelHistory history =
        watch ? main_worker_.history(recording_of(story->job()), number, story->order(), *watch, control)
              : PixelHistory{{.x = static_cast<uint32_t>(pixel.x), .y = static_cast<uint32_t>(pixel.y), .pass = pass}};
    amend(number, [&](Diagnosis& known) {
        if (picked == picked_) known.history = history;
    });
}

void KernelLive::run_many_times() {
    const std::scoped_lock lock(mutex_);
    if (!diagnosis_.kernel) return;
    if (stop_.stop_requested()) stop_ = {};
    post(device_thread_, [this, kernel = diagnosis_.kernel, device = request_.device,
                          number = diagnosis_.request](const Control& control) {
        ReplayWorker worker;
        const DeviceRuns runs = run_if_it_ends(
            {.recording = recording_of(kernel->job), .device = device, .runs = variation_runs}, worker, control);
        const cv::Mat first = kernel->picture_of(runs.outputs[0]);
        Variation variation{variation_runs, 0, cv::Mat::zeros(first.size(), CV_8U), runs.device};
        for (auto run = runs.outputs.begin(); run != runs.outputs.end(); ++run) {
            variation.varying |= Envelope::exactly(first).outside(kernel->picture_of(*run));
            variation.distinct +=
                std::ranges::find(runs.outputs.begin(), run, run->results, &Output::results) == run ? 1 : 0;
        }
        amend(number, [&](Diagnosis& known) { known.variation = variation; });
    });
}

}  // namespace passlens
