#pragma once

#include <future>

#include "editing/workbench.hpp"
#include "video/video.hpp"

namespace passlens {

/// Feeds a workbench's video or camera to it: each frame at its own time, or as fast as the filter keeps up.
class VideoFeed {
public:
    explicit VideoFeed(Workbench& bench) : bench_(&bench) {}

    void toggle_playing() { paused_ = !paused_; }
    /// Shows the next frame if it has been read and the last is drawn. Returns when to call again: never, for a still
    /// image. Throws once if the source fails.
    std::optional<std::chrono::milliseconds> tick(bool awaits_verdict);

private:
    using Reader = std::shared_ptr<std::unique_ptr<VideoReader>>;
    struct Frame {
        cv::Mat pixels;
        double seconds_shown = 0;
    };

    void read_next();

    Workbench* bench_;
    std::string source_;
    Reader reader_;  ///< Opened and read in the background only.
    std::future<Frame> next_;
    std::chrono::steady_clock::time_point due_;  ///< When the next frame is to be shown.
    bool paused_ = false;
    LatestJob thread_;
};

}  // namespace passlens
