#include "judging/strategy_replay.hpp"

#include "device/plan.hpp"
#include "filter/alpha.hpp"
#include "filter/spread.hpp"
#include "images/pictures.hpp"
#include "launch/formula.hpp"
#include "reference/reference.hpp"
#include "reference/weighted.hpp"

namespace passlens {
namespace {

Bytes bytes_of(const void* data, size_t size) {
    return {static_cast<const uint8_t*>(data), static_cast<const uint8_t*>(data) + size};
}

Buffer list_buffer(const std::string& name, size_t bytes, const void* values) {
    Buffer buffer{{name, Layout::list_of(Scalar::f32, bytes / sizeof(float))}};
    if (!values) return buffer;
    buffer.upload = whole_transfer(buffer.layout);
    buffer.host = bytes_of(values, bytes);
    return buffer;
}

Buffer frame_buffer(const std::string& name, const Plan& plan, const cv::Mat& contents) {
    const Shape shape = plan.shape;
    Buffer buffer{{name,
                   {scalar_of_depth(shape.depth), static_cast<size_t>(shape.channels), static_cast<size_t>(shape.width),
                    static_cast<size_t>(shape.height), shape.row_bytes()}}};
    if (plan.uses_images()) {
        buffer.image = ImageKind::plane;
        buffer.layout.width *= std::exchange(buffer.layout.channels, 1);
    }
    if (contents.empty()) return buffer;
    buffer.upload = whole_transfer(buffer.layout);
    buffer.host = bytes_of_image(contents, buffer.layout.type, shape.channels);
    return buffer;
}

Job job_of(Plan plan, const cv::Mat& input, int passes, bool keeps_frames) {
    if (keeps_frames) plan.fused_passes = 1;
    const bool fused = plan.fuses_passes();
    PassArguments arguments = plan.arguments;
    // All launches of a job are alike, so they fuse a number of passes that divides the whole.
    for (arguments.passes = fused ? passes : plan.fused_passes; passes % arguments.passes != 0;) --arguments.passes;
    const ParameterKind frame = plan.uses_images() ? ParameterKind::image : ParameterKind::buffer;
    RepeatedLaunch launch{{.kernel = plan.kernel,
                           .global = plan.range_for(input.rows),
                           .local = {plan.group[0], plan.group[1]},
                           .arguments = {{frame, 0},
                                         {frame, 1},
                                         {.kind = ParameterKind::buffer, .allocation = 2, .in_constant_memory = true},
                                         {.value = bytes_of(&arguments, sizeof arguments)}}},
                          passes / arguments.passes,
                          {{0, 1}}};
    Job job{.source = {"/" + plan.generic.files.back(), plan.generic.text(),
                       Formulas({}, {}).options(plan.special().options)},
            .buffers = {frame_buffer("a", plan, input), frame_buffer("b", plan, fused ? input : cv::Mat()),
                        list_buffer("weights", plan.table.size() * sizeof(uint32_t), plan.table.data())},
            .result_slot = fused ? passes % 2 : 1};
    if (plan.local_tile_bytes > 0)
        launch.arguments.push_back({.kind = ParameterKind::local, .local_bytes = plan.local_tile_bytes});
    if (plan.global_tile_bytes > 0) {
        launch.arguments.push_back({ParameterKind::buffer, 3});
        job.buffers.push_back(list_buffer("scratch", plan.global_tile_bytes, nullptr));
    }
    job.launches = {launch};
    job.readback = whole_transfer(job.result().layout);
    return job;
}

/// Replays stage after stage, as long as nothing is found.
class StageReplayer {
public:
    StageReplayer(const ReplayOptions& options, ReplayWorker& worker, const Control& control, StrategyReplay& all)
        : options_(options), worker_(&worker), control_(&control), all_(&all) {}

    bool goes_on() const { return all_->replay.unfinished.empty() && all_->replay.findings.empty(); }

    void run(Method method, const Pass& pass, int passes) {
        for (int done = 0; pass.weighs_colours() && done < passes && goes_on(); ++done) weigh(method, pass);
        if (pass.weighs_colours()) return;
        const cv::Mat result = replayed(method, pass, all_->picture, passes);
        for (const BufferFrame& frame : all_->replay.output.frames)
            all_->frames.push_back(image_like(all_->picture, frame.pixels, all_->job.result().layout));
        all_->picture = result;
    }

private:
    cv::Mat replayed(Method method, const Pass& pass, const cv::Mat& input, int passes) {
        const Plan plan = plan_pass(method, Shape::of(input), pass,
                                    {.float_lanes = 4, .buffer_bytes = SIZE_MAX, .image_sides = {SIZE_MAX, SIZE_MAX}});
        all_->job = job_of(plan, input, passes, options_.keep_frames);
        all_->replay = worker_->replay(recording_of(all_->job), options_, *control_);
        return all_->replay.unfinished.empty()
                   ? image_like(input, result_of(all_->replay.output), all_->job.result().layout)
                   : input;
    }

    /// The strategy's part is the plain passes. The host does the steps around them.
    void weigh(Method method, const Pass& pass) {
        const cv::Mat before = all_->picture;
        cv::Mat seen;
        premultiplied(before).convertTo(seen, CV_32F);
        std::vector<cv::Mat> results;
        for (const Pass& plain : Weighing(pass).passes) {
            replayed(method, plain, seen, 1).convertTo(results.emplace_back(), CV_64F);
            if (!goes_on()) return;
        }
        all_->picture = cv::Mat(before.size(), before.type());
        round_to_depth(weighted_values(before, pass, results), all_->picture);
        copy_unfiltered(before, pass, all_->picture);
        if (options_.keep_frames) all_->frames.push_back(all_->picture);
    }

    ReplayOptions options_;
    ReplayWorker* worker_;
    const Control* control_;
    StrategyReplay* all_;
};

}  // namespace

StrategyReplay replay_strategy(const cv::Mat& input, const std::vector<Stage>& stages, Strategy strategy,
                               const ReplayOptions& options, ReplayWorker& worker, const Control& control) {
    StrategyReplay all{.picture = input};
    StageReplayer replayer(options, worker, control, all);
    const Chain chain = chain_on(input, stages, strategy);
    const auto peak = tame_peak(input);
    for (const Chain::Span& span : chain.spans())
        if (replayer.goes_on())
            replayer.run({strategy, stays_tame(peak, input.depth(), chain, span.last)}, span.pass,
                         span.last - span.first);
    return all;
}

}  // namespace passlens
