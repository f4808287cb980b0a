#include "qt/viewer.hpp"

#include "analysis/picture_analysis.hpp"
#include "qt/qt_text.hpp"

namespace passlens {
namespace {

constexpr int flicker_milliseconds = 500;

}  // namespace

Viewer::Viewer(Session& session) : session_(&session) {
    connect(session_, &Session::results_changed, this, &Viewer::follow_results);
    connect(session_, &Session::frame_changed, this, [this] {
        if (view_.picked) session_->explain(view_.picked);
    });
    connect(&flicker_, &QTimer::timeout, this,
            [this] { change([](View& view) { view.shows_baseline = !view.shows_baseline; }); });
}

Scene Viewer::scene() const {
    return {session_->results(), view_,           session_->has_kernel() ? &session_->diagnosis() : nullptr,
            playback(),          last_reference_, baseline_error_};
}

void Viewer::change(const std::function<void(View&)>& change) {
    const Arrangement before = view_.arrangement;
    change(view_);
    if (view_.arrangement != before) {
        view_.shows_baseline = false;
        if (view_.arrangement == Arrangement::playback) before_playback_ = before;
        if (view_.arrangement == Arrangement::flicker)
            flicker_.start(flicker_milliseconds);
        else
            flicker_.stop();
    }
    Q_EMIT changed();
}

void Viewer::follow_results() {
    const Snapshot& results = session_->results();
    const Diagnosis& diagnosis = session_->diagnosis();
    if (session_->is_current()) view_.look.light = session_->project().light;
    if (results.comparison) last_reference_ = results.comparison->reference;
    if (!session_->has_kernel() || (!diagnosis.story && diagnosis.jobs == 0)) {
        playback_.reset();
        if (view_.arrangement == Arrangement::playback) view_.arrangement = before_playback_;
    } else if (diagnosis.story && (!playback_ || &playback_->story() != diagnosis.story.get())) {
        // At the same point of the new replay, so that another schedule or group size can be held against the last.
        playback_.emplace(diagnosis.story);
        playback_->seek(std::llround(playback_share_ * static_cast<double>(playback_->end())));
        if (view_.buffer >= std::ssize(diagnosis.story->job().buffers)) view_.buffer.reset();
    }
    if (!diagnosis.check || view_.finding >= diagnosis.check->findings.size()) view_.finding.reset();
    Q_EMIT changed();
}

void Viewer::pick(std::optional<cv::Point> pixel) {
    change([&](View& view) { view.picked = pixel; });
    session_->explain(pixel);
}

void Viewer::go_to(cv::Point pixel) {
    if (!cv::Rect({}, session_->results().pixels.size()).contains(pixel)) return;
    pick(pixel);
    Q_EMIT look_at(pixel);
}

void Viewer::go_to_first_wrong_pixel() {
    leave_playback();
    const auto& story = session_->diagnosis().story;
    if (const auto watch = session_->has_kernel() && story ? story->first_wrong_write() : std::nullopt) {
        session_->show_frame(watch->pass);
        return go_to(cv::Point(static_cast<int>(watch->x), static_cast<int>(watch->y)));
    }
    const auto& comparison = session_->results().comparison;
    if (comparison && comparison->verdict.difference.first) return go_to(*comparison->verdict.difference.first);
    Q_EMIT session_->note("No pixel of this frame is known to be wrong.");
}

void Viewer::pin() {
    const Snapshot& results = session_->results();
    if (results.pixels.empty()) return;
    const auto& kernel = session_->project().kernel;
    const std::string how =
        kernel && !kernel->launches.empty() ? kernel->launches[0].name : std::string(title_of(results.strategy));
    change([&](View& view) {
        view.pinned = {results.pixels, results.title, fmt::format("{}; {}", how, results.computed_by),
                       kernel ? session_->document().kernel_text : ""};
        view.baseline = Baseline::pinned;
    });
}

void Viewer::normalise() {
    const cv::Mat& pixels = session_->results().pixels;
    if (pixels.empty()) return;
    const Measurements measured = measure_region(pixels, {}, {{}, pixels.size()}, 0);
    double least = DBL_MAX;
    double most = -DBL_MAX;
    for (int channel = 0; channel < pixels.channels(); ++channel) {
        if (channel_name(channel, pixels.channels()) == "alpha") continue;
        least = std::min(least, measured.channels[channel].least);
        most = std::max(most, measured.channels[channel].most);
    }
    const double scale = full_scale(pixels.depth());
    if (most > least)
        change([&](View& view) {
            std::tie(view.look.black, view.look.white, view.look.exposure) = std::tuple(least / scale, most / scale, 0);
        });
    Q_EMIT session_->note(qt(fmt::format("Black shows {:.4g} and white {:.4g}. R resets the display.", least, most)));
}

void Viewer::seek(size_t position) {
    if (!playback_) return;
    playback_->seek(position);
    playback_share_ =
        static_cast<double>(playback_->position()) / static_cast<double>(std::max<size_t>(playback_->end(), 1));
    change([](View& view) { view.arrangement = Arrangement::playback; });
}

void Viewer::leave_playback() {
    if (view_.arrangement == Arrangement::playback) change([&](View& view) { view.arrangement = before_playback_; });
}

void Viewer::set_baseline_error(std::optional<double> error) {
    if (std::exchange(baseline_error_, error) != error) Q_EMIT changed();
}

}  // namespace passlens
