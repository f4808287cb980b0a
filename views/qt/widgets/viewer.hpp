#pragma once

#include <QTimer>

#include "canvas/viewpoint.hpp"
#include "widgets/mode.hpp"
#include "widgets/panel_work.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// A viewpoint that speaks in signals, keeps the time of a flicker, and has the frame studied.
class Viewer : public QObject, public Viewpoint {
    Q_OBJECT

public:
    explicit Viewer(Session& session);

    Session& session() const { return *session_; }
    bool is_at_rest() const { return !study_work_.is_waiting(); }

Q_SIGNALS:
    /// The results or the view.
    void changed();
    void look_at(cv::Point pixel);

private:
    /// A filter opens on before and after, and a kernel beside its reference. A lesson brings its own view.
    void follow_document();
    void follow_view();
    void study_frame();

    Session* session_;
    QTimer flicker_;
    std::optional<Mode> documents_mode_;
    FrameStudy::Question asked_;
    PanelWork study_work_;
};

}  // namespace passlens
