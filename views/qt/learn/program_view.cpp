#include "learn/program_view.hpp"

#include <QtWidgets>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {

LessonProgramView::LessonProgramView(Session& session)
    : session_(&session),
      source_(new CodeView("lesson program")),
      findings_(paragraph("lesson findings")),
      run_(named(button("Run this program…", [this] { ask_and_run(); }), "run lesson program")) {
    source_->setReadOnly(true);
    run_->setProperty("primary", true);
    run_->setToolTip("Builds the program with g++, and runs it under the check");
    findings_->setAlignment(Qt::AlignTop);
    findings_->setMargin(space::margin);
    auto* report = new QScrollArea;
    report->setWidget(findings_);
    report->setWidgetResizable(true);
    report->setFrameShape(QFrame::NoFrame);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(source_, 3);
    layout->addWidget(run_, 0, Qt::AlignHCenter);
    layout->addWidget(report, 1);
    connect(&session, &Session::results_changed, this, &LessonProgramView::refresh);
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
    if (!program) return;
    const ProgramReport report = session_->outcome().program.value_or(ProgramReport());
    source_->show_text(program->text);
    source_->set_notes(report.notes);
    if (!report.notes.empty()) source_->reveal(report.notes.begin()->first);
    findings_->setText(qt(fmt::format("{}", fmt::join(report.paragraphs, "\n\n"))));
    run_->setVisible(!program->is_allowed);
}

}  // namespace passlens
