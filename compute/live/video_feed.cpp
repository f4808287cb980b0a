#include "live/video_feed.hpp"

namespace passlens {

void VideoFeed::read_next() {
    auto task = std::make_shared<std::packaged_task<Frame()>>([reader = reader_, source = source_] {
        if (!*reader) *reader = open_video(source);
        cv::Mat frame = (*reader)->next();
        if (frame.empty()) {
            (*reader)->rewind();
            frame = (*reader)->next();
        }
        if (frame.empty()) throw InputError("\"{}\" gives no more frames.", source);
        return Frame{frame, (*reader)->frames_a_second()};
    });
    next_ = task->get_future();
    thread_.post([task](const std::stop_token&) { (*task)(); });
}

std::optional<std::chrono::milliseconds> VideoFeed::tick(bool awaits_verdict) {
    if (const std::string& image = bench_->project().image; std::exchange(source_, image) != image) {
        reader_ = std::make_shared<std::unique_ptr<VideoReader>>();
        next_ = {};
        if (is_video(source_)) read_next();
    }
    if (!next_.valid()) return std::nullopt;

    const bool is_drawn = awaits_verdict || bench_->has_kernel() || bench_->is_withheld()
                              ? bench_->is_settled()
                              : bench_->is_current() && !bench_->results().pixels.empty();
    if (paused_ || !is_drawn || next_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return interval_;
    const Frame frame = next_.get();
    read_next();
    bench_->replace_picture(bench_->document().picture, std::make_shared<Picture>(frame.pixels));
    return interval_ = std::chrono::milliseconds(cvRound(1000 / std::clamp(frame.rate, 1.0, 240.0)));
}

}  // namespace passlens
