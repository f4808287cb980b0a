#include "commands/filterer.hpp"

#include "device/pipeline.hpp"
#include "filter/alpha.hpp"
#include "judging/strategy_replay.hpp"
#include "launch/wide_numbers.hpp"

namespace passlens {
namespace {

constexpr size_t max_listed_values = 65'536;

Filtered finished(const Document& document, const cv::Mat& input, std::vector<cv::Mat> frames, const cv::Mat& result,
                  const Json& details) {
    frames.insert(frames.begin(), input);
    return {{static_cast<int>(frames.size()) - 1, [=](int index) { return document.output(frames[index]); }},
            [=] { return document.output(result); },
            [details] { return details; }};
}

Json json_number(Scalar type, const uint8_t* bytes) {
    const WideNumber value = load_wide(type, bytes);
    if (is_float(type)) return static_cast<double>(value);
    return is_signed(type) ? Json(static_cast<int64_t>(value)) : Json(static_cast<uint64_t>(value));
}

}  // namespace

Filtered Filterer::with_kernel(const Document& document) {
    // The time limit is for each picture, and build options may depend on its size.
    const Control control{.time_limit = task_->control.time_limit};
    const bool is_first = document.picture == task_->document.picture;
    const KernelJob kernel =
        is_first
            ? *task_->kernel
            : bind_document(document,
                            {task_->worker, task_->venue.order ? std::nullopt : std::optional(task_->venue.device)},
                            control);
    const KernelRun run =
        run_kernel(kernel.job, task_->venue, keeps_frames(), task_->worker, is_first ? task_->control : control);
    show_printed(run.output, *options_);
    if (run.output.frames_cut_short) print_note("Frames past the first gigabyte are left out.");
    std::vector<cv::Mat> frames;
    for (const BufferFrame& frame : run.output.frames) frames.push_back(kernel.picture_of(frame));
    Json details{{"computed_by", run.computed_by}, {"ms", run.output.seconds * 1e3}};
    const Layout& layout = kernel.job.result().layout;
    const size_t size = size_of(layout.type);
    for (size_t at = 0; !layout.is_picture && at < std::min(result_of(run.output).size(), max_listed_values * size);
         at += size)
        details["values"].push_back(json_number(layout.type, &result_of(run.output)[at]));
    return finished(document, kernel.input, frames, kernel.picture_of(run.output), details);
}

Filtered Filterer::with_strategy(const Document& document) {
    const Project& project = document.project;
    const cv::Mat input = document.picture == task_->document.picture ? task_->input : document.input();
    if (const auto order = task_->venue.order) {
        const StrategyReplay replayed = replay_strategy(input, project.stages, project.strategy,
                                                        {*order, false, keeps_frames()}, task_->worker, task_->control);
        if (!replayed.replay.unfinished.empty()) throw Incomplete("{}", replayed.replay.unfinished);
        return finished(document, input, replayed.frames, replayed.picture, {{"computed_by", replay_title(*order)}});
    }
    if (!device_) device_ = std::make_shared<Device>(choose_device(options_->device));
    const Chain chain = chain_on(input, project.stages, project.strategy);
    const int last = chain.last_frame();
    const auto pipeline = std::make_shared<Pipeline>(device_, input);
    pipeline->set_filter(chain, project.strategy);
    const auto frame = [this, pipeline, document](int index) {
        task_->control.check();
        return document.output(pipeline->picture(index, task_->control));
    };
    return {{last, frame},
            [frame, last] { return frame(last); },
            [this, pipeline, last] {
                return Json{{"passes", last},
                            {"device", device_->info().name},
                            {"strategy", name_of(pipeline->strategy_used())},
                            {"ms_per_pass", pipeline->seconds_per_pass().value_or(0) * 1e3}};
            }};
}

Filtered Filterer::filter(const std::shared_ptr<const Picture>& picture) {
    Document document = task_->document;
    document.picture = picture;
    return task_->kernel ? with_kernel(document) : with_strategy(document);
}

}  // namespace passlens
