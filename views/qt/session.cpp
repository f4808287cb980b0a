#include "qt/session.hpp"

#include "qt/qt_text.hpp"

namespace passlens {

Session::Session(std::string device)
    : device_(std::move(device)),
      live_({.on_change = [this] { wake(); },
             .use_gl_context = [this](bool current) { return worker_context_.use(current); }}),
      kernel_live_([this] { wake(); }) {}

void Session::wake() {
    if (!results_waiting_.exchange(true)) QMetaObject::invokeMethod(this, &Session::take_results, Qt::QueuedConnection);
}

void Session::open(Document document, const std::string& entry) {
    history_ = History(std::move(document));
    entry_ = entry;
    trusted_files_.clear();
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

void Session::amend(const std::function<void(Document&)>& change) {
    history_.amend_all(change);
}

void Session::replace_picture(const std::shared_ptr<const Picture>& old_picture,
                              const std::shared_ptr<const Picture>& new_picture) {
    amend([&, old = old_picture](Document& each) {
        if (each.picture == old) each.picture = new_picture;
    });
    submit();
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
    if (has_kernel())
        take_diagnosis();
    else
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
    if (last_frame() != old_last || (!has_kernel() && chain_ != before && frame_ <= chain_.last_shared_frame(before)))
        frame_ = INT_MAX;
    submit();
    Q_EMIT problem_solved();
    Q_EMIT document_changed();
    Q_EMIT frame_changed();
}

bool Session::is_settled() const {
    return has_kernel() ? diagnosis_.jobs == 0 : is_current() && results_.is_settled();
}

void Session::stop() {
    if (has_kernel())
        kernel_live_.stop();
    else
        live_.stop();
    take_results();
}

void Session::submit() {
    if (!document().picture) return;
    ++request_;
    if (has_kernel()) {
        live_.stop();
        kernel_live_.submit({document(), entry_, device_, runs_on_device(), order_}, request_);
        return take_diagnosis();
    }
    kernel_live_.stop();
    diagnosis_ = {};
    live_.submit({document(), device_, frame()}, request_);
    Q_EMIT results_changed();
}

void Session::take_results() {
    results_waiting_ = false;
    if (has_kernel()) return take_diagnosis();
    // What is on screen stays until there is something newer.
    if (Snapshot latest = live_.snapshot(); latest.request >= results_.request) results_ = std::move(latest);
    if (is_current() && !results_.error.empty()) Q_EMIT problem(qt(results_.error));
    Q_EMIT results_changed();
}

}  // namespace passlens
