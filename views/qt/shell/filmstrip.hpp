#pragma once

#include <QBoxLayout>
#include <QListView>
#include <QSlider>
#include <QTimer>
#include <QToolButton>

#include "widgets/session.hpp"

namespace passlens {

/// The input and every pass, to click, scrub and play. Beside a kernel or a lesson it has chips for thumbnails.
class Filmstrip : public QWidget {
public:
    explicit Filmstrip(Session& session);

    void toggle_playing();
    /// Whether every visible thumbnail is of the newest edit.
    bool is_complete() const;

private:
    cv::Range visible_frames() const;
    void ask_for_thumbnails();
    void choose_form();
    void follow_frame();
    void set_playing(bool playing);
    void advance();

    Session* session_;
    QListView* list_;
    QSlider* slider_;
    QToolButton* play_;
    QBoxLayout* transport_;
    bool is_compact_ = false;
    QTimer timer_;
};

}  // namespace passlens
