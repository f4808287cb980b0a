#include "device/pipeline.hpp"

namespace passlens {
namespace {

/// Besides the checkpoints: the input, the latest frame, the one being made, and the spare.
constexpr size_t working_frames = 4;

}  // namespace

Pipeline::Pipeline(std::shared_ptr<Device> device, const cv::Mat& input, size_t memory_budget)
    : device_(std::move(device)), shape_(Shape::of(input)) {
    const size_t frames = std::min(memory_budget, device_->info().limits.memory_bytes / 2) / shape_.bytes();
    capacity_ = std::max(frames, working_frames) - working_frames;
    on_device([&] {
        queue_ = device_->new_queue();
        const DeviceFrame first = free_buffer();
        // OpenCL counts the region's width in bytes and its height in rows.
        queue_.enqueueWriteBufferRect(*first, CL_TRUE, {}, {},
                                      {shape_.row_bytes(), static_cast<size_t>(shape_.height), 1}, shape_.row_bytes(),
                                      0, input.step[0], 0, input.data);
        frames_.reset(first);
    });
}

void Pipeline::set_filter(Chain chain, Strategy strategy) {
    if (chain == chain_ && strategy == strategy_) return;
    const int shared = strategy == strategy_ ? chain.last_shared_frame(chain_) : 0;
    chain_ = std::move(chain);
    strategy_ = strategy;
    frames_.replan(shared, chain_.last_frame(), capacity_);
    runner_.reset();
    if (shared == 0) seconds_per_pass_.reset();
}

DeviceFrame Pipeline::free_buffer() {
    const auto free = std::ranges::find(pool_, 1, &DeviceFrame::use_count);
    if (free != pool_.end()) return *free;
    return pool_.emplace_back(std::make_shared<cl::Buffer>(device_->new_buffer("The image", shape_.bytes())));
}

PassRunner& Pipeline::runner_for(const Chain::Span& span) {
    if (!runner_ || runner_stage_ != span.stage) {
        runner_.emplace(*device_, queue_, strategy_, shape_, span.pass, span.last - span.first);
        runner_stage_ = span.stage;
    }
    return *runner_;
}

DeviceFrame Pipeline::compute(int index, const Control& control) {
    auto [done, frame] = std::pair<int, DeviceFrame>(frames_.at_or_before(index));
    if (done == index) return frame;
    const bool fused = strategy_ == Strategy::one_launch;
    if (fused) {
        done = chain_.span_making(index).first;
        frame = compute(done, control);
    }

    const int first = done;
    double preparing_seconds = 0;
    const Stopwatch total;
    while (done < index) {
        const Chain::Span& span = chain_.span_making(done + 1);
        const int end = fused ? index : std::min({index, span.last, frames_.next_after(done)});
        const DeviceFrame result = free_buffer();
        if (runner_stage_ != span.stage) queue_.finish();  // The stage before is no preparation.
        const Stopwatch preparing;
        PassRunner& runner = runner_for(span);
        runner.warm_up(*frame, *result);
        preparing_seconds += preparing.seconds();
        const DeviceFrame spare = fused || end - done > 1 ? free_buffer() : result;
        runner.run(*frame, *result, *spare, end - done, done, control);
        frames_.keep(end, result);
        frame = result;
        done = end;
    }
    queue_.finish();
    seconds_per_pass_ = (total.seconds() - preparing_seconds) / (index - first);
    return frame;
}

DeviceFrame Pipeline::frame(int index, const Control& control) {
    return on_device([&] { return compute(index, control); });
}

cv::Mat Pipeline::read(const DeviceFrame& frame) const {
    cv::Mat pixels(shape_.height, shape_.width, shape_.type());
    on_device([&] { queue_.enqueueReadBuffer(*frame, CL_TRUE, 0, shape_.bytes(), pixels.data); });
    return pixels;
}

cv::Mat Pipeline::thumbnail(const DeviceFrame& frame, cv::Size bounds) {
    const double scale = std::min({1.0, 1.0 * bounds.width / shape_.width, 1.0 * bounds.height / shape_.height});
    cv::Mat small(std::max(1, cvRound(shape_.height * scale)), std::max(1, cvRound(shape_.width * scale)),
                  shape_.type());
    on_device([&] {
        const size_t bytes = Shape::of(small).bytes();
        const cl::Buffer buffer = device_->new_buffer("A thumbnail", bytes);
        cl::Kernel kernel(device_->programs().get({{"thumbnail.cl"}, sample_options(shape_.depth)}), "thumbnail");
        kernel.setArg(0, *frame);
        kernel.setArg(1, buffer);
        kernel.setArg(2, shape_.width);
        kernel.setArg(3, shape_.height);
        kernel.setArg(4, shape_.channels);
        // A fixed group, since PoCL compiles again for each new one.
        device_->launch(queue_, kernel, {{static_cast<size_t>(small.cols), static_cast<size_t>(small.rows)}, {1, 1}});
        queue_.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, small.data);
    });
    return small;
}

Subject subject_of(Pipeline& pipeline) {
    return {.frame = [&pipeline](int index, const Control& control) { return pipeline.picture(index, control); },
            .stepwise = pipeline.strategy_used() != Strategy::one_launch,
            .promises_exact = true};
}

}  // namespace passlens
