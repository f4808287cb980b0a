#include "debugger/foreign_bar.hpp"

#include <QFileDialog>

#include "documents/name_filters.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

ForeignBar::ForeignBar(Viewer& viewer)
    : viewer_(&viewer),
      session_(&viewer.session()),
      sentence_(new ShorteningLabel("foreign picture")),
      causes_(paragraph("foreign causes")),
      back_(quiet_button("Back", "Stop comparing that file, and run what is open here",
                         [this] { session_->judge_foreign_picture({}); })) {
    auto* line = new QWidget;
    QHBoxLayout* row = bar_row(line, 30);
    back_->setIcon(icon_of("arrow_back"));
    sentence_->setFont(font_of(Type::strong));
    row->addWidget(sentence_, 1);
    row->addWidget(quiet_button("Read again", "Judge the file as it is now",
                                [this] { session_->judge_foreign_picture(session_->foreign_picture()); }));
    row->addWidget(quiet_button("Another…", "Compare another file", [this] { ask_for_picture(); }));
    row->addWidget(named(back_, "leave foreign picture"));
    causes_->setContentsMargins(space::usual, 0, space::usual, space::tight);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(line);
    column->addWidget(causes_);
    hide();
    connect(session_, &Session::results_changed, this, &ForeignBar::refresh);
    connect(session_, &Session::document_changed, this, &ForeignBar::follow_file);
}

void ForeignBar::ask_for_picture() {
    const QString file =
        QFileDialog::getOpenFileName(window(), "Compare a picture that my program wrote",
                                     qt(session_->foreign_picture().value_or("")), still_filter() + ";;All files (*)");
    if (!file.isEmpty()) session_->judge_foreign_picture(file.toStdString());
}

void ForeignBar::follow_file() {
    if (session_->foreign_picture().has_value() == view_before_.has_value()) return;
    const View& now = viewer_->view();
    const auto wanted = view_before_.value_or(std::pair(Baseline::reference, Arrangement::with_difference));
    view_before_ = view_before_ ? std::nullopt : std::optional(std::pair(now.baseline, now.arrangement));
    viewer_->change([&](View& view) { std::tie(view.baseline, view.arrangement) = wanted; });
}

void ForeignBar::refresh() {
    const auto& file = session_->foreign_picture();
    setVisible(file.has_value());
    if (!file) return;
    const bool has_kernel = session_->project().kernel.has_value();
    sentence_->show_text(fmt::format("The result is {}, from your program{}", fs::path(*file).filename().string(),
                                     !session_->project().stages.empty() ? ""
                                     : has_kernel ? ". No filter is set, so the kernel is its reference"
                                                  : ". No filter is set, so the input is its reference"));
    back_->setText(has_kernel ? "Back to the kernel" : "Back to the filter");
    // With a kernel, the Findings panel has these.
    const Diagnosis& diagnosis = session_->diagnosis();
    std::vector<std::string> causes = diagnosis.remarks();
    if (!diagnosis.error.empty()) causes.push_back(diagnosis.error);
    show_paragraph(causes_, has_kernel ? "" : fmt::format("{}", fmt::join(causes, "\n")));
}

}  // namespace passlens
