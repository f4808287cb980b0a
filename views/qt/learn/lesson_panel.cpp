#include "learn/lesson_panel.hpp"

#include <QtWidgets>

#include "learn/program_view.hpp"
#include "lessons/lesson_file.hpp"
#include "lessons/step_writer.hpp"
#include "widgets/fields.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

/// Returns whether the user went through with it.
bool ask_for_words(QWidget* parent, StepDraft& draft) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Save as a lesson's step");
    dialog.setMinimumWidth(dialog.fontMetrics().averageCharWidth() * 90);
    auto* form = new QFormLayout(&dialog);
    for (const auto& [label, words] : {std::pair("Title", &draft.version.title),
                                       {"Question", &draft.version.question},
                                       {"Answer", &draft.version.answer},
                                       {"Teacher's notes", &draft.notes}}) {
        auto* field = named(new QLineEdit, label);
        form->addRow(label, field);
        QObject::connect(field, &QLineEdit::textChanged,
                         [text = words](const QString& typed) { *text = typed.toStdString(); });
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted;
}

}  // namespace

LessonPanel::LessonPanel(Viewer& viewer, Files& files)
    : viewer_(&viewer),
      files_(&files),
      classroom_(viewer, {}, [this] { files_->detach(); }),
      steps_(named(new QComboBox, "lesson step")),
      words_(paragraph("lesson words")),
      changes_(paragraph("lesson changes")),
      notes_(paragraph("lesson notes")),
      next_(named(button("Show the answer", [this] { next(); }), "lesson next")) {
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.2);
    words_->setFont(large);
    changes_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    steps_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    steps_->setMaxVisibleItems(40);
    auto* notes = named(new QCheckBox("Notes"), "show notes");
    notes_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(row_of({steps_, button("◀ Back", [this] { previous(); }), next_,
                              named(button("Reset", [this] { reset(); }), "lesson reset"), notes}));
    for (QLabel* label : {words_, changes_, notes_}) layout->addWidget(label);
    layout->addWidget(new LessonProgramView(viewer.session()));
    list_steps();

    connect(notes, &QCheckBox::toggled, notes_, &QWidget::setVisible);
    connect(steps_, &QComboBox::activated, this, [this](int index) { go_to(listed_[index]); });
    connect(&viewer.session(), &Session::document_changed, this, &LessonPanel::refresh);
    hide();
}

void LessonPanel::list_steps() {
    listed_ = classroom_.positions(false);
    steps_->clear();
    for (const Classroom::Position& at : listed_) {
        const Lesson& lesson = classroom_.course().lessons[at.lesson];
        const std::string& title = lesson.steps[at.step].versions[at.version].title;
        steps_->addItem(qt(at.version > 0
                               ? fmt::format("{}.{}      Try: {}", at.lesson + 1, at.step + 1, title)
                               : fmt::format("{}.{}  {}: {}", at.lesson + 1, at.step + 1, lesson.title, title)));
    }
}

void LessonPanel::attempt(const std::function<void()>& move) {
    try {
        move();
    } catch (const std::exception& error) {
        Q_EMIT viewer_->session().problem(qt(message_of(error)));
    }
    list_steps();
    refresh();
    if (classroom_.is_teaching()) Q_EMIT moved(classroom_.exhibit());
}

void LessonPanel::leave_for(const std::function<void()>& move) {
    files_->after_settling_changes([this, move] { attempt(move); });
    refresh();
}

void LessonPanel::go_to(Classroom::Position position) {
    leave_for([this, position] { classroom_.go_to(position); });
}

void LessonPanel::next() {
    if (classroom_.course().lessons.empty()) return open_built_in();
    const auto move = [this] { classroom_.next(); };
    classroom_.is_revealed() ? leave_for(move) : attempt(move);
}

void LessonPanel::previous() {
    if (classroom_.course().lessons.empty()) return open_built_in();
    const auto move = [this] { classroom_.previous(); };
    classroom_.is_teaching() && classroom_.is_revealed() ? attempt(move) : leave_for(move);
}

void LessonPanel::reset() {
    if (classroom_.is_teaching()) attempt([this] { classroom_.reset(); });
}

void LessonPanel::open(const fs::path& course) {
    if (!course.empty()) leave_for([this, course] { classroom_.set_course(read_course(course)); });
}

void LessonPanel::open_built_in() {
    leave_for([this] { classroom_.set_course(built_in_course()); });
}

void LessonPanel::save_step(std::optional<cv::Rect> framed) {
    StepDraft draft(*viewer_, framed);
    if (!ask_for_words(this, draft)) return;
    QFileDialog dialog(this, "Add the step to a lesson, or start one", qt(last_lesson_.string()), "Lessons (*.lesson)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.setDefaultSuffix("lesson");
    if (dialog.exec() != QDialog::Accepted) return;
    last_lesson_ = dialog.selectedFiles().first().toStdString();
    files_->write(last_lesson_, [draft](const fs::path& lesson) {
        append_step(lesson, draft);
        return std::string("The step is at its end.");
    });
}

void LessonPanel::refresh() {
    setVisible(classroom_.is_teaching());
    if (!classroom_.is_teaching()) return;
    steps_->setCurrentIndex(static_cast<int>(std::ranges::find(listed_, classroom_.position()) - listed_.begin()));
    words_->setText(qt(classroom_.words()));
    notes_->setText(qt(classroom_.step().notes));
    next_->setText(classroom_.is_revealed() ? "Next ▶" : "Show the answer");
    show_paragraph(changes_,
                   classroom_.is_revealed() ? "" : fmt::format("{}", fmt::join(classroom_.change_lines(), "\n")));
}

}  // namespace passlens
