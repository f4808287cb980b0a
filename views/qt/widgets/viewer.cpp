#include "widgets/viewer.hpp"

#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

constexpr int flicker_milliseconds = 500;

}  // namespace

Viewer::Viewer(Session& session)
    : Viewpoint(session, {.changed = [this] { follow_view(); },
                          .look_at = [this](cv::Point pixel) { Q_EMIT look_at(pixel); },
                          .note = [&session](const std::string& message) { Q_EMIT session.note(qt(message)); }}),
      session_(&session) {
    connect(session_, &Session::results_changed, this, [this] { follow_results(); });
    connect(session_, &Session::frame_changed, this, [this] { follow_frame(); });
    connect(&flicker_, &QTimer::timeout, this,
            [this] { change([](View& view) { view.shows_baseline = !view.shows_baseline; }); });
}

void Viewer::follow_view() {
    if (view().arrangement != Arrangement::flicker)
        flicker_.stop();
    else if (!flicker_.isActive())
        flicker_.start(flicker_milliseconds);
    Q_EMIT changed();
}

}  // namespace passlens
