#pragma once

#include <QTimer>

#include "editing/video_feed.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// A video feed that keeps its own time.
class VideoClock : public VideoFeed {
public:
    explicit VideoClock(Viewer& viewer);

private:
    QTimer timer_;
};

}  // namespace passlens
