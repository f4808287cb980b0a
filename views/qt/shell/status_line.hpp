#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>

#include "widgets/session.hpp"

namespace passlens {

/// The verdict, the time a pass, the device and the display path.
class StatusLine : public QStatusBar {
public:
    explicit StatusLine(Session& session);

    void show_pixel(std::optional<cv::Point> pixel);

private:
    void refresh();
    void show_verdict();

    Session* session_;
    QLabel *verdict_, *pixel_, *time_, *device_, *display_;
    QProgressBar* progress_;
};

}  // namespace passlens
