#include "qt/session.hpp"

#include "qt/qt_text.hpp"

namespace passlens {

Session::Session(std::string device)
    : device_(std::move(device)),
      live_({.on_change =
                 [this] {
                     if (!results_waiting_.exchange(true))
                         QMetaObject::invokeMethod(this, &Session::take_results, Qt::QueuedConnection);
                 },
             .use_gl_context = [this](bool current) { return worker_context_.use(current); }}) {}

void Session::open(Document document) {
    history_ = History(std::move(document));
    stage_index_ = 0;
    frame_ = INT_MAX;
    changed();
}

bool Session::edit(const std::function<void(Document&)>& change, const std::string& gesture) {
    Document edited = document();
    try {
        change(edited);
        validate(edited.project.stages);
    } catch (const InputError& error) {
        Q_EMIT problem(qt(error.what()));
        return false;
    }
    if (edited == document()) {
        if (results_.error.empty()) Q_EMIT problem_solved();
        return true;
    }
    history_.push(std::move(edited), gesture);
    changed();
    return true;
}

bool Session::edit_stage(const std::function<void(Stage&)>& change, const std::string& gesture) {
    return stage() && edit([&](Document& edited) { change(edited.project.stages[stage_index()]); }, gesture);
}

void Session::undo() {
    history_.undo();
    changed();
}

void Session::redo() {
    history_.redo();
    changed();
}

void Session::name_picture(const Document& saved) {
    history_.amend_all([&](Document& each) {
        if (each.picture == saved.picture) each.project.image = saved.project.image;
    });
}

void Session::select_stage(int index) {
    if (index < 0 || index == stage_index()) return;
    stage_index_ = index;
    Q_EMIT document_changed();
}

void Session::show_frame(int frame) {
    const int before = this->frame();
    frame_ = frame >= last_frame() ? INT_MAX : std::max(frame, 0);
    if (this->frame() == before) return;
    submit();
    Q_EMIT frame_changed();
}

void Session::set_device(std::string device) {
    device_ = std::move(device);
    Q_EMIT problem_solved();
    submit();
}

void Session::changed() {
    const int old_last = last_frame();
    const Chain before = std::exchange(chain_, Chain(project().stages));
    // An edit must show, so a frame that it cannot touch gives way to the last one.
    if (last_frame() != old_last || (chain_ != before && frame_ <= chain_.last_shared_frame(before))) frame_ = INT_MAX;
    submit();
    Q_EMIT problem_solved();
    Q_EMIT document_changed();
    Q_EMIT frame_changed();
}

void Session::submit() {
    if (document().picture) request_ = live_.submit({document(), device_, frame()});
    Q_EMIT results_changed();
}

void Session::take_results() {
    results_waiting_ = false;
    results_ = live_.snapshot();
    if (is_current() && !results_.error.empty()) Q_EMIT problem(qt(results_.error));
    Q_EMIT results_changed();
}

}  // namespace passlens
