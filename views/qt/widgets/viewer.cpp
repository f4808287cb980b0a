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
      session_(&session),
      study_work_([&session](const std::string& message) { Q_EMIT session.problem(qt(message)); }) {
    connect(session_, &Session::document_changed, this, &Viewer::follow_document);
    connect(session_, &Session::results_changed, this, [this] { follow_results(); });
    connect(session_, &Session::frame_changed, this, [this] { follow_frame(); });
    connect(&flicker_, &QTimer::timeout, this,
            [this] { change([](View& view) { view.shows_baseline = !view.shows_baseline; }); });
}

void Viewer::follow_document() {
    const Mode mode = session_->is_posed() ? Mode::learn : session_->project().kernel ? Mode::debug : Mode::tune;
    if (std::exchange(documents_mode_, mode) == mode) return;
    if (mode == Mode::tune) show_before_and_after();
    if (mode == Mode::debug) compare_with_reference();
}

void Viewer::study_frame() {
    const FrameStudy::Question question = scene().question();
    if (std::exchange(asked_, question).is_same_as(question)) return;
    if (question.is_empty()) return study_work_.cancel();
    study_work_.ask([this, question](const Control& control) {
        return [this, study = FrameStudy(question, control)] { set_study(study); };
    });
}

void Viewer::follow_view() {
    study_frame();
    if (view().arrangement != Arrangement::flicker)
        flicker_.stop();
    else if (!flicker_.isActive())
        flicker_.start(flicker_milliseconds);
    Q_EMIT changed();
}

}  // namespace passlens
