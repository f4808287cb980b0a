#include "debugger/launch_bar.hpp"

#include "explain/launch_text.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

LaunchBar::LaunchBar(Session& session, const std::function<void()>& open_form)
    : session_(&session),
      guess_(guess_mark("launch guess", "Guessed:")),
      sentence_(new ShorteningLabel("launch sentence")),
      confirm_(quiet_button("Confirm", "This is how my program launches it. Keep it so, and stop guessing",
                            [this] { session_->edit(confirm_launch); })) {
    QHBoxLayout* row = bar_row(this, 30);
    row->addWidget(guess_);
    row->addWidget(sentence_, 1);
    row->addWidget(named(confirm_, "confirm launch"));
    QPushButton* change =
        quiet_button("Change", "Edit the range, the groups, the arguments and the buffers", open_form);
    change->setIcon(icon_of("edit"));
    row->addWidget(named(change, "change launch"));
    connect(session_, &Session::results_changed, this, &LaunchBar::refresh);
}

void LaunchBar::refresh() {
    setHidden(session_->foreign_picture().has_value());
    const Diagnosis& diagnosis = session_->diagnosis();
    const bool is_guess = is_guessed(session_->document());
    guess_->setVisible(is_guess);
    confirm_->setVisible(is_guess);
    // While an edit is compiled the last sentence stands, so that it does not blink at every letter.
    if (diagnosis.kernel)
        sentence_->show_text(launch_sentence(diagnosis.kernel->document.project, diagnosis.kernel->job));
    else if (diagnosis.jobs == 0)
        sentence_->show_text(diagnosis.mistake ? "Not launched: " + diagnosis.trouble() : "Not launched yet");
    sentence_->setEnabled(diagnosis.kernel || diagnosis.jobs == 0);
}

}  // namespace passlens
