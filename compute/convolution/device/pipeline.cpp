#include "device/pipeline.hpp"

#include <opencv2/imgproc.hpp>

#include "device/choice.hpp"
#include "filter/spread.hpp"

namespace passlens {

Pipeline::Pipeline(std::shared_ptr<Device> device, const cv::Mat& input, size_t memory_budget)
    : device_(std::move(device)),
      queue_(on_device([&] { return device_->new_queue(); })),
      shape_(Shape::of(input)),
      pool_(*device_, queue_, shape_),
      peak_(tame_peak(input)),
      place_{device_.get(), queue_} {
    const size_t room = pool_.fits() ? std::min(memory_budget, device_->info().limits.memory_bytes / 2) : memory_budget;
    capacity_ = std::max(room / shape_.bytes(), FramePool::working_frames) - FramePool::working_frames;
    frames_.reset(on_device([&] { return pool_.adopt(input); }));
}

/// Queued work may still be using the host's memory.
Pipeline::~Pipeline() {
    clFinish(queue_());
}

Shape Pipeline::launched_shape() const {
    if (pool_.fits()) return shape_;
    const DeviceLimits& limits = device_->info().limits;
    Shape band = shape_;
    band.height = static_cast<int>(std::clamp<size_t>(
        std::min(limits.buffer_bytes, limits.memory_bytes / 4) / shape_.row_bytes(), 1, shape_.height));
    return band;
}

int Pipeline::set_filter(const Chain& chain, Strategy strategy) {
    if (chain == chain_ && strategy == strategy_) return chain.last_frame();
    std::vector<Method> methods;
    for (const Chain::Span& span : chain.spans()) {
        const bool tame = stays_tame(peak_, shape_.depth, chain, span.last);
        const size_t index = methods.size();
        if (strategy != Strategy::automatic)
            methods.push_back({strategy, tame});
        else if (strategy_ == strategy && index < methods_.size() && chain_.spans()[index] == span &&
                 methods_[index].is_tame == tame)
            methods.push_back(methods_[index]);
        else
            methods.push_back({on_device([&] {
                                   return fastest_strategy(*device_, launched_shape(), span.pass, tame,
                                                           span.last - span.first);
                               }),
                               tame});
    }
    strategy_ = strategy;
    return set_filter(chain, std::move(methods));
}

int Pipeline::set_filter(Chain chain, std::vector<Method> methods) {
    if (chain == chain_ && methods == methods_) return chain.last_frame();
    int shared = chain.last_shared_frame(chain_);
    // Another method may round otherwise.
    if (const size_t alike = std::ranges::mismatch(methods, methods_).in1 - methods.begin(); alike < methods.size())
        shared = std::min(shared, chain.spans()[alike].first);
    chain_ = std::move(chain);
    methods_ = std::move(methods);
    frames_.replan(shared, chain_.last_frame(), capacity_);
    runner_.reset();
    if (shared == 0) seconds_per_pass_.reset();
    return shared;
}

StageRunner& Pipeline::runner_of(const Chain::Span& span) {
    if (!runner_ || runner_stage_ != span.stage) {
        runner_ = runner_for({methods_[&span - chain_.spans().data()], launched_shape(), span.pass,
                              span.last - span.first, peak_until(peak_.value_or(INFINITY), chain_, span.last - 1)},
                             place_);
        runner_stage_ = span.stage;
    }
    return *runner_;
}

/// A band is filtered as a picture of its own. Where it does not end with the image, its outer rows are thrown away.
void Pipeline::run_in_bands(const Chain::Span& span, const cv::Mat& from, cv::Mat to, int passes_before,
                            const Control& control) {
    const Shape band = launched_shape();
    const int halo = span.pass.reach().y;
    const bool wraps = span.pass.border == Border::wrap;
    if (band.height <= 2 * halo || strategy_used() == Strategy::one_launch)
        throw InputError("The {} image does not fit {}, even in bands of rows. Choose another device or strategy.",
                         shape_.text(), device_->info().name);
    for (cl::Buffer& buffer : bands_)
        if (!buffer()) buffer = device_->new_buffer("A band of the image", band.bytes());
    for (int done = 0; done < shape_.height; control.check()) {
        const int top = wraps ? done - halo : std::clamp(done - halo, 0, shape_.height - band.height);
        const int end = !wraps && top + band.height == shape_.height
                            ? shape_.height
                            : std::min(top + band.height - halo, shape_.height);
        for (int row = 0, rows = 0; row < band.height; row += rows) {
            const int source = cv::borderInterpolate(top + row, shape_.height, cv::BORDER_WRAP);
            rows = std::min(band.height - row, shape_.height - source);
            queue_.enqueueWriteBuffer(bands_[0], CL_TRUE, row * band.row_bytes(), rows * band.row_bytes(),
                                      from.ptr(source));
        }
        runner_->run(bands_[0], bands_[1], bands_[1], 1, 0, control.silent());
        queue_.enqueueReadBuffer(bands_[1], CL_TRUE, (done - top) * band.row_bytes(), (end - done) * band.row_bytes(),
                                 to.ptr(done));
        done = end;
        control.reached(passes_before + 1.0 * done / shape_.height);
    }
}

DeviceFrame Pipeline::compute(int index, const Control& control) {
    auto [done, frame] = std::pair<int, DeviceFrame>(frames_.at_or_before(index));
    if (done == index) return frame;
    const bool in_one_launch = strategy_used() == Strategy::one_launch;
    if (in_one_launch) {
        done = chain_.span_making(index).first;
        frame = compute(done, control);
    }

    const int first = done;
    while (done < index) {
        const Chain::Span& span = chain_.span_making(done + 1);
        const int end = !pool_.fits()   ? done + 1
                        : in_one_launch ? index
                                        : std::min({index, span.last, frames_.next_after(done)});
        const DeviceFrame result = pool_.free_frame();
        StageRunner& runner = runner_of(span);
        const DeviceFrame spare = in_one_launch || end - done > runner.fused_passes() ? pool_.free_frame() : result;
        if (pool_.fits())
            runner.run(frame->buffer, result->buffer, spare->buffer, end - done, done, control);
        else
            run_in_bands(span, frame->host, result->host, done, control);
        frames_.keep(end, result);
        frame = result;
        done = end;
    }
    queue_.finish();
    seconds_per_pass_ = place_.timer.take_seconds();
    if (seconds_per_pass_) *seconds_per_pass_ /= index - first;
    return frame;
}

DeviceFrame Pipeline::frame(int index, const Control& control) {
    try {
        return on_device([&] { return compute(index, control); });
    } catch (...) {
        place_.timer.forget();
        throw;
    }
}

cv::Mat Pipeline::read(const DeviceFrame& frame) const {
    return on_device([&] { return pool_.read(frame); });
}

cv::Mat Pipeline::thumbnail(const DeviceFrame& frame, cv::Size bounds) {
    if (!frame->host.empty()) return thumbnail_of(read(frame), bounds);
    cv::Mat small(fitted_size({shape_.width, shape_.height}, bounds), shape_.type());
    on_device([&] {
        const size_t bytes = Shape::of(small).bytes();
        const cl::Buffer buffer = device_->new_buffer("A thumbnail", bytes);
        cl::Kernel kernel(device_->programs().get({{"thumbnail.cl"}, sample_options(shape_.depth)}), "thumbnail");
        kernel.setArg(0, frame->buffer);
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
