#include "editing/video_feed.hpp"

namespace passlens {
namespace {

using namespace std::chrono_literals;

constexpr auto shortest_wait = 4ms;
constexpr auto longest_wait = 100ms;  // So that another source is noticed during a long frame.

}  // namespace

void VideoFeed::read_next() {
    auto task = std::make_shared<std::packaged_task<Frame()>>([reader = reader_, source = source_] {
        if (!*reader) *reader = open_video(source);
        cv::Mat frame = (*reader)->next();
        if (frame.empty()) {
            *reader = open_video(source);
            frame = (*reader)->next();
        }
        if (frame.empty()) throw InputError("\"{}\" gives no more frames.", source);
        return Frame{frame, (*reader)->seconds_shown()};
    });
    next_ = task->get_future();
    thread_.post([task](const std::stop_token&) { (*task)(); });
}

std::optional<std::chrono::milliseconds> VideoFeed::tick(bool awaits_verdict) {
    if (const std::string& image = bench_->project().image; std::exchange(source_, image) != image) {
        reader_ = std::make_shared<std::unique_ptr<VideoReader>>();
        next_ = {};
        due_ = {};
        if (is_video(source_)) read_next();
    }
    if (!next_.valid()) return std::nullopt;

    const bool is_drawn = awaits_verdict ? bench_->is_settled() : bench_->outcome().is_drawn;
    const auto now = std::chrono::steady_clock::now();
    const auto until_due = [&] {
        return std::clamp(std::chrono::ceil<std::chrono::milliseconds>(due_ - now), shortest_wait, longest_wait);
    };
    if (paused_) return longest_wait;
    if (now < due_ || !is_drawn || next_.wait_for(0s) != std::future_status::ready) return until_due();
    const Frame frame = next_.get();
    read_next();
    bench_->replace_picture(bench_->document().picture, std::make_shared<Picture>(frame.pixels));
    // A timer's slack is made up for, but a slow filter's is not.
    due_ = (now - due_ > 2 * shortest_wait ? now : due_) +
           std::chrono::microseconds(std::llround(1e6 * frame.seconds_shown));
    return until_due();
}

}  // namespace passlens
