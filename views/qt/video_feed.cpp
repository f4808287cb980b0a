#include "qt/video_feed.hpp"

#include "qt/qt_text.hpp"

namespace passlens {

VideoFeed::VideoFeed(Viewer& viewer)
    : viewer_(&viewer), work_([this](const std::string& message) { Q_EMIT viewer_->session().problem(qt(message)); }) {
    clock_.setTimerType(Qt::PreciseTimer);
    connect(&clock_, &QTimer::timeout, this, &VideoFeed::advance);
    connect(&viewer.session(), &Session::document_changed, this, &VideoFeed::follow_document);
}

void VideoFeed::follow_document() {
    const std::string& image = viewer_->session().project().image;
    if (std::exchange(source_, image) == image) return;
    work_.cancel();
    reader_ = std::make_shared<std::unique_ptr<VideoReader>>();
    reading_ = false;
    if (!is_video(source_)) return clock_.stop();
    clock_.start(std::chrono::milliseconds(40));
}

void VideoFeed::advance() {
    Session& session = viewer_->session();
    const bool awaits_verdict = session.has_kernel() || viewer_->view().baseline == Baseline::reference;
    const bool is_drawn =
        awaits_verdict ? session.is_settled() : session.is_current() && !session.results().pixels.empty();
    if (paused_ || reading_ || !is_drawn) return;
    reading_ = true;
    work_.ask([this, &session, reader = reader_, source = source_](const Control& /*control*/) {
        if (!*reader) *reader = open_video(source);
        cv::Mat frame = (*reader)->next();
        if (frame.empty()) {
            (*reader)->rewind();
            frame = (*reader)->next();
        }
        if (frame.empty()) throw InputError("\"{}\" gives no more frames.", source);
        return [this, &session, frame, rate = (*reader)->frames_a_second()] {
            reading_ = false;
            if (const int interval = cvRound(1000 / std::clamp(rate, 1.0, 240.0)); interval != clock_.interval())
                clock_.setInterval(interval);
            if (!paused_) session.replace_picture(session.document().picture, std::make_shared<Picture>(frame));
        };
    });
}

}  // namespace passlens
