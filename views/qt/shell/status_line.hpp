#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>

#include "widgets/session.hpp"

namespace passlens {

/// The verdict, the pixel under the mouse, the time a pass and the display path.
class StatusLine : public QStatusBar {
public:
    explicit StatusLine(Session& session);

    void show_pixel(std::optional<cv::Point> pixel);

private:
    void refresh();
    void show_verdict();

    Session* session_;
    QLabel *verdict_, *pixel_, *time_, *display_;
    QProgressBar* progress_;
};

}  // namespace passlens
