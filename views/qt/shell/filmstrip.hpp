#pragma once

#include <QListView>
#include <QSlider>
#include <QTimer>
#include <QToolButton>

#include "widgets/session.hpp"

namespace passlens {

/// The input and every pass, to click, scrub and play.
class Filmstrip : public QWidget {
public:
    explicit Filmstrip(Session& session);

    void toggle_playing();
    /// Whether every visible thumbnail is of the newest edit.
    bool is_complete() const;

private:
    cv::Range visible_frames() const;
    void ask_for_thumbnails();
    void follow_frame();
    void set_playing(bool playing);
    void advance();

    Session* session_;
    QListView* list_;
    QSlider* slider_;
    QToolButton* play_;
    QTimer timer_;
};

}  // namespace passlens
