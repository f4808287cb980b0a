#pragma once

#include "background/snapshot.hpp"
#include "projects/project.hpp"

namespace passlens {

struct Request {
    Document document;
    std::string device;               ///< As choose_device takes it.
    int frame = 0;                    ///< Past the last frame means the last.
    std::optional<cv::Rect> visible;  ///< If this part is much quicker to make than the whole, it comes first.

    bool operator==(const Request&) const = default;
};

constexpr size_t usual_memory_budget = size_t{1} << 30;
/// In a drag, all but the picture itself waits this long, so that it does not take the cores from the next picture.
constexpr std::chrono::milliseconds drag_pause{70};

struct LiveOptions {
    /// Called on a background thread whenever there is a new snapshot.
    std::function<void()> on_change;
    /// Makes an OpenGL context of the views' share group current on the calling thread, or releases it. Returns
    /// whether it could. Without this, frames are copied.
    std::function<bool(bool current)> use_gl_context;
    size_t memory_budget = usual_memory_budget;  ///< For kept frames, the device's and the reference's together.
};

/// Turns requests into snapshots in the background. The newest request wins.
class Live {
public:
    static inline const cv::Size thumbnail_bounds{128, 96};

    explicit Live(LiveOptions options);
    /// Views must have let go of their shared textures.
    ~Live();

    /// Numbers must rise.
    void submit(Request request, uint64_t number);
    /// If pictures have lately come quicker than a repaint, waits that long for this one, so that an edit and its
    /// picture are painted together. No other call waits.
    void await_quick_picture(uint64_t number);
    /// Ends the work that is under way.
    void stop();
    /// Asks for thumbnails of the frames from `first` to `last`, now and after each edit.
    void want_thumbnails(int first, int last);
    Snapshot snapshot() const;

private:
    class Threads;
    std::unique_ptr<Threads> threads_;
};

}  // namespace passlens
