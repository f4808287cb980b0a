#pragma once

#include <QTimer>

#include "files/video.hpp"
#include "qt/background.hpp"
#include "qt/viewer.hpp"

namespace passlens {

/// Feeds a video or a camera to the session: at its own rate, or as fast as the filter keeps up.
class VideoFeed : public QObject {
public:
    explicit VideoFeed(Viewer& viewer);
    void toggle_playing() { paused_ = !paused_; }

private:
    void follow_document();
    void advance();

    Viewer* viewer_;
    std::string source_;
    /// Opened and read in the background only.
    std::shared_ptr<std::unique_ptr<VideoReader>> reader_;
    bool paused_ = false;
    bool reading_ = false;
    QTimer clock_;
    Background work_;
};

}  // namespace passlens
