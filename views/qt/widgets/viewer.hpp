#pragma once

#include <QTimer>

#include "canvas/viewpoint.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// A viewpoint that speaks in signals, and keeps the time of a flicker.
class Viewer : public QObject, public Viewpoint {
    Q_OBJECT

public:
    explicit Viewer(Session& session);

    Session& session() const { return *session_; }

Q_SIGNALS:
    /// The results or the view.
    void changed();
    void look_at(cv::Point pixel);

private:
    void follow_view();

    Session* session_;
    QTimer flicker_;
};

}  // namespace passlens
