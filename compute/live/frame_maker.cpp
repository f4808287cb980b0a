#include "live/frame_maker.hpp"

namespace passlens {
namespace {

constexpr size_t max_kept_thumbnails = 512;
constexpr double delivery_seconds = 0.05;

}  // namespace

FrameMaker::FrameMaker(std::function<bool(bool)> use_gl_context, size_t memory_budget)
    : use_gl_context_(std::move(use_gl_context)), memory_budget_(memory_budget) {}

FrameMaker::~FrameMaker() {
    if (!sharing_) return;
    sharing_.reset();
    use_gl_context_(false);
}

void FrameMaker::forget() {
    frame_.reset();
    pipeline_.reset();
    device_.reset();
}

void FrameMaker::open_device(const DeviceInfo& info) {
    forget();
    const DeviceOptions options{.specialise = Specialise::in_background};
    try {
        if (!info.offers_gl_sharing) throw Incomplete("this device has no cl_khr_gl_sharing");
        if (!sharing_ && !(use_gl_context_ && use_gl_context_(true)))
            throw Incomplete("there is no OpenGL context to share with");
        if (!sharing_) sharing_.emplace();
        device_ = sharing_->open(info, options);
        display_ = {.shared = true};
    } catch (const Incomplete& reason) {
        device_ = std::make_shared<Device>(info, options);
        display_ = {.why_copied = reason.what()};
    }
}

Snapshot FrameMaker::make(const Request& request, const Control& control) {
    const Project& project = request.document.project;
    const Chain chain(project.stages);
    const DeviceInfo& info = choose_device(request.device);
    if (!device_ || device_->info().index != info.index) open_device(info);

    frame_.reset();
    int last_valid = project.strategy == document_.project.strategy ? chain.last_shared_frame(chain_) : 0;
    if (!pipeline_ || !document_.has_same_input(request.document)) {
        pipeline_.reset();
        input_ = request.document.input();
        pipeline_.emplace(device_, input_, memory_budget_);
        last_valid = -1;
    }
    thumbnails_.erase(thumbnails_.upper_bound(last_valid), thumbnails_.end());
    document_ = request.document;
    chain_ = chain;
    pipeline_->set_filter(chain, project.strategy);
    frame_index_ = std::clamp(request.frame, 0, chain.last_frame());
    frame_ = pipeline_->frame(frame_index_, control);

    Snapshot snapshot{
        .frame = frame_index_,
        .title = frame_index_ == 0 ? "Device, before any pass" : fmt::format("Device, pass {}", frame_index_),
        .computed_by = fmt::format("{}: {}", info.kind(), info.name),
        .input = input_,
        .texture = display_.shared ? sharing_->present(*pipeline_, frame_) : nullptr,
        .seconds_per_pass = pipeline_->seconds_per_pass(),
        .strategy = pipeline_->strategy_used(),
        .device = info,
        .display = display_,
        .thumbnails = thumbnails_};
    if (!snapshot.texture) snapshot.pixels = pixels();
    if (display_.shared && !snapshot.texture) snapshot.display = {.why_copied = "the image is too large to share"};
    return snapshot;
}

void FrameMaker::make_thumbnails(cv::Range frames, const Control& control,
                                 const std::function<void(const std::map<int, cv::Mat>&)>& deliver) {
    if (!frame_) return;
    if (thumbnails_.size() > max_kept_thumbnails)
        std::erase_if(thumbnails_,
                      [&](const auto& kept) { return kept.first < frames.start || kept.first >= frames.end; });
    Stopwatch since_delivery;
    for (int index = std::max(frames.start, 0); index < std::min(frames.end, chain_.last_frame() + 1); ++index) {
        if (thumbnails_.contains(index)) continue;
        control.check();
        const DeviceFrame frame = index == frame_index_ ? frame_ : pipeline_->frame(index, control);
        thumbnails_[index] = pipeline_->thumbnail(frame, Live::thumbnail_bounds);
        if (since_delivery.seconds() < delivery_seconds) continue;
        deliver(thumbnails_);
        since_delivery = {};
    }
    deliver(thumbnails_);
}

}  // namespace passlens
