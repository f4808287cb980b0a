#include "canvas/viewpoint.hpp"

#include "analysis/picture_analysis.hpp"
#include "filter/alpha.hpp"

namespace passlens {
namespace {

constexpr int64_t whole_motion_milliseconds = 20'000;
constexpr int64_t fastest_tick = 40;
constexpr int64_t slowest_tick = 400;
/// Long enough to follow the sum.
constexpr std::chrono::milliseconds sliding_tick{900};

}  // namespace

void Viewpoint::follow_frame() {
    if (view_.picked) bench_->explain(view_.picked);
}

void Viewpoint::reset(View view) {
    view.resets = view_.resets + 1;
    view_ = std::move(view);
    before_playback_ = Arrangement::side_by_side;
    playback_.reset();
    playback_share_ = 0;
    last_reference_.release();
    pick(view_.picked);
}

Scene Viewpoint::scene() const {
    const Outcome& outcome = bench_->outcome();
    return {outcome.snapshot, view_,  outcome.diagnosis ? &*outcome.diagnosis : nullptr, playback(),
            last_reference_,  study_, outcome.chain ? &*outcome.chain : nullptr};
}

void Viewpoint::change(const std::function<void(View&)>& change) {
    const Arrangement before = view_.arrangement;
    change(view_);
    if (!view_.look.in_false_colour && !study_.signs.empty()) study_ = {};
    if (view_.arrangement != before) {
        view_.shows_baseline = false;
        if (view_.arrangement == Arrangement::playback) before_playback_ = before;
    }
    events_.changed();
}

void Viewpoint::show_before_and_after() {
    change(
        [](View& view) { std::tie(view.baseline, view.arrangement) = std::pair(Baseline::input, Arrangement::wipe); });
}

void Viewpoint::compare_with_reference() {
    change([](View& view) {
        std::tie(view.baseline, view.arrangement) = std::pair(Baseline::reference, Arrangement::with_difference);
    });
}

void Viewpoint::follow_results() {
    const Snapshot& results = bench_->results();
    const Diagnosis& diagnosis = bench_->diagnosis();
    if (bench_->is_current()) view_.look.light = bench_->project().light;
    if (results.comparison) last_reference_ = results.comparison->reference;
    if (!diagnosis.story && diagnosis.jobs == 0) {
        playback_.reset();
        if (view_.arrangement == Arrangement::playback && !bench_->is_withheld()) view_.arrangement = before_playback_;
    } else if (diagnosis.story && (!playback_ || &playback_->story() != diagnosis.story.get())) {
        // At the same point of the new replay, so that another schedule or group size can be held against the last.
        playback_.emplace(diagnosis.story);
        playback_->seek(std::llround(playback_share_ * static_cast<double>(playback_->end())));
        if (view_.buffer >= std::ssize(diagnosis.story->job().buffers)) view_.buffer.reset();
    }
    if (!diagnosis.check || view_.finding >= diagnosis.check->findings.size()) view_.finding.reset();
    events_.changed();
}

void Viewpoint::pick(std::optional<cv::Point> pixel) {
    change([&](View& view) { view.picked = pixel; });
    bench_->explain(pixel);
}

void Viewpoint::go_to(cv::Point pixel) {
    if (!cv::Rect({}, bench_->results().pixels.size()).contains(pixel)) return;
    pick(pixel);
    events_.look_at(pixel);
}

void Viewpoint::go_to_first_wrong_pixel() {
    leave_playback();
    const auto& story = bench_->diagnosis().story;
    if (const auto watch = story ? story->first_wrong_write() : std::nullopt) {
        bench_->show_frame(watch->pass);
        return go_to(cv::Point(static_cast<int>(watch->x), static_cast<int>(watch->y)));
    }
    const auto& comparison = bench_->results().comparison;
    if (comparison && comparison->verdict.difference.first) return go_to(*comparison->verdict.difference.first);
    events_.note("No pixel of this frame is known to be wrong.");
}

void Viewpoint::pin() {
    const Snapshot& results = bench_->results();
    if (results.pixels.empty()) return;
    const auto& kernel = bench_->project().kernel;
    const std::string how =
        kernel && !kernel->launches.empty() ? kernel->launches[0].name : std::string(title_of(results.strategy));
    if (view_.baseline != Baseline::pinned)
        events_.note(fmt::format("Pinned. Results are now compared with this one, and no longer with the {}.",
                                 name_of(view_.baseline)));
    change([&](View& view) {
        view.pinned = {results.pixels, results.title, fmt::format("{}; {}", how, results.computed_by),
                       kernel ? bench_->document().kernel_text : "", results.colours};
        view.baseline = Baseline::pinned;
    });
}

void Viewpoint::normalise() {
    const cv::Mat& pixels = bench_->results().pixels;
    if (pixels.empty()) return;
    const Measurements measured = measure_region(pixels, {}, {{}, pixels.size()}, 0);
    double least = DBL_MAX;
    double most = -DBL_MAX;
    for (int channel = 0; channel < pixels.channels(); ++channel) {
        if (is_alpha_channel(channel, pixels.channels())) continue;
        least = std::min(least, measured.channels[channel].least);
        most = std::max(most, measured.channels[channel].most);
    }
    const double scale = full_scale(pixels.depth());
    if (most > least)
        change([&](View& view) {
            std::tie(view.look.black, view.look.white, view.look.exposure) = std::tuple(least / scale, most / scale, 0);
        });
    events_.note(fmt::format("Black shows {:.4g} and white {:.4g}. R resets the display.", least, most));
}

void Viewpoint::seek(size_t position) {
    if (!playback_) return;
    playback_->seek(position);
    playback_share_ =
        static_cast<double>(playback_->position()) / static_cast<double>(std::max<size_t>(playback_->end(), 1));
    change([](View& view) { view.arrangement = Arrangement::playback; });
}

void Viewpoint::leave_playback() {
    if (view_.arrangement == Arrangement::playback) change([&](View& view) { view.arrangement = before_playback_; });
}

std::pair<int64_t, int64_t> Viewpoint::progress() const {
    if (view_.arrangement != Arrangement::sliding)
        return playback_ ? std::pair<int64_t, int64_t>(playback_->position(), playback_->end())
                         : std::pair<int64_t, int64_t>();
    const cv::Mat& input = bench_->results().input;
    const cv::Point pixel = view_.picked.value_or(cv::Point());
    return {int64_t{pixel.y} * input.cols + pixel.x, std::max<int64_t>(static_cast<int64_t>(input.total()) - 1, 0)};
}

bool Viewpoint::is_in_slow_motion() const {
    return view_.arrangement == Arrangement::sliding || (view_.arrangement == Arrangement::playback && playback_);
}

void Viewpoint::step(int steps) {
    const auto [position, end] = progress();
    const int64_t next = std::clamp<int64_t>(position + steps, 0, end);
    if (view_.arrangement != Arrangement::sliding) return seek(next);
    const int width = std::max(bench_->results().input.cols, 1);
    pick(cv::Point(static_cast<int>(next % width), static_cast<int>(next / width)));
}

std::optional<std::chrono::milliseconds> Viewpoint::start_slow_motion() {
    const auto [position, end] = progress();
    if (end == 0) return std::nullopt;
    step(position == end ? -INT_MAX : 0);
    if (view_.arrangement == Arrangement::sliding) return sliding_tick;
    return std::chrono::milliseconds(std::clamp(whole_motion_milliseconds / (end + 1), fastest_tick, slowest_tick));
}

bool Viewpoint::advance() {
    if (!is_in_slow_motion()) return false;
    const int64_t end = progress().second;
    step(view_.arrangement == Arrangement::sliding
             ? 1
             : std::max(static_cast<int>(end * fastest_tick / whole_motion_milliseconds), 1));
    return progress().first < end;
}

void Viewpoint::set_study(FrameStudy study) {
    study_ = std::move(study);
    events_.changed();
}

}  // namespace passlens
