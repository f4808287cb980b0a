#pragma once

#include <QTimer>

#include "canvas/scene.hpp"
#include "qt/session.hpp"

namespace passlens {

/// How the session's results are being looked at: the view, and the playback's position.
class Viewer : public QObject {
    Q_OBJECT

public:
    explicit Viewer(Session& session);

    Session& session() const { return *session_; }
    const View& view() const { return view_; }
    Scene scene() const;
    void change(const std::function<void(View&)>& change);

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

    void set_baseline_error(std::optional<double> error);

Q_SIGNALS:
    /// The results or the view.
    void changed();
    void look_at(cv::Point pixel);

private:
    void follow_results();

    Session* session_;
    View view_;
    Arrangement before_playback_ = Arrangement::with_difference;
    std::optional<Playback> playback_;
    double playback_share_ = 0;
    cv::Mat last_reference_;
    std::optional<double> baseline_error_;
    QTimer flicker_;
};

}  // namespace passlens
