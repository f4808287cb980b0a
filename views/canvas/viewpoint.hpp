#pragma once

#include "canvas/scene.hpp"
#include "editing/workbench.hpp"

namespace passlens {

struct ViewpointEvents {
    std::function<void()> changed = [] {};  ///< The results or the view.
    std::function<void(cv::Point)> look_at = [](cv::Point) {};
    std::function<void(const std::string&)> note = [](const std::string&) {};
};

/// How a workbench's results are being looked at: the view, and the playback's position.
class Viewpoint {
public:
    Viewpoint(Workbench& bench, ViewpointEvents events) : bench_(&bench), events_(std::move(events)) {}

    /// The owner calls these when the workbench's results or frame change.
    void follow_results();
    void follow_frame();

    Workbench& bench() const { return *bench_; }
    const View& view() const { return view_; }
    Scene scene() const;
    void change(const std::function<void(View&)>& change);
    /// Starts afresh from this view.
    void reset(View view);

    /// One picture, with a wipe that shows the input.
    void show_before_and_after();
    /// The reference, the result and their difference.
    void compare_with_reference();

    /// Picks a pixel, and asks for its history.
    void pick(std::optional<cv::Point> pixel);
    /// Picks it and brings it into sight.
    void go_to(cv::Point pixel);
    void go_to_first_wrong_pixel();

    /// Keeps the frame on screen, and compares with it from now on.
    void pin();
    /// Shows the frame's least value as black, and its greatest as white.
    void normalise();

    /// Null until the kernel's story is there.
    const Playback* playback() const { return playback_ ? &*playback_ : nullptr; }
    /// Shows the playback at this position.
    void seek(size_t position);
    void leave_playback();

    /// Slow motion is the sliding mask if that is shown, and else the playback. This starts it, from the beginning if
    /// it is at its end, and returns the time between calls of advance(). Empty if there is nothing to play.
    std::optional<std::chrono::milliseconds> start_slow_motion();
    bool is_in_slow_motion() const;
    /// Returns whether there is more.
    bool advance();
    void step(int steps);

    /// The owner answers the scene's question, off its own thread.
    void set_study(FrameStudy study);

private:
    /// Where slow motion is, and where it ends.
    std::pair<int64_t, int64_t> progress() const;

    Workbench* bench_;
    ViewpointEvents events_;
    View view_;
    Arrangement before_playback_ = Arrangement::with_difference;
    std::optional<Playback> playback_;
    double playback_share_ = 0;
    cv::Mat last_reference_;
    FrameStudy study_;
};

}  // namespace passlens
