#include "learn/program_view.hpp"

#include <QtWidgets>

#include "widgets/fields.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {

LessonProgramView::LessonProgramView(Session& session)
    : session_(&session),
      source_(new CodeView("lesson program")),
      findings_(paragraph("lesson findings")),
      run_(named(button("Run this program…", [this] { ask_and_run(); }), "run lesson program")) {
    constexpr int shown_lines = 17;
    source_->setReadOnly(true);
    source_->setFixedHeight(source_->fontMetrics().lineSpacing() * shown_lines);
    auto* beside = new QVBoxLayout;
    beside->addWidget(run_, 0, Qt::AlignLeft);
    beside->addWidget(findings_);
    beside->addStretch();
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(source_, 1);
    layout->addLayout(beside, 1);
    connect(&session, &Session::results_changed, this, &LessonProgramView::refresh);
    hide();
}

void LessonProgramView::ask_and_run() {
    QMessageBox question(QMessageBox::Warning, "Run the lesson's program?",
                         "It is native code, and can do whatever you can on this computer.\n\nBuild and run " +
                             qt(session_->program()->file) + "?",
                         QMessageBox::Yes | QMessageBox::No, this);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::No);
    if (question.exec() == QMessageBox::Yes) session_->allow_program();
}

void LessonProgramView::refresh() {
    const std::optional<LessonProgram>& program = session_->program();
    setVisible(program.has_value());
    if (!program) return;
    const ProgramReport report = session_->outcome().program.value_or(ProgramReport());
    source_->show_text(program->text);
    source_->set_notes(report.notes);
    if (!report.notes.empty()) source_->reveal(report.notes.begin()->first);
    findings_->setText(qt(fmt::format("{}", fmt::join(report.paragraphs, "\n\n"))));
    run_->setVisible(!program->is_allowed);
}

}  // namespace passlens
