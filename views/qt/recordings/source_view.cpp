#include "recordings/source_view.hpp"

#include "widgets/fields.hpp"

namespace passlens {

SourceView::SourceView(RunSession& session)
    : session_(&session),
      file_(named(new QComboBox, "file")),
      revert_(button("Revert edits",
                     [this] {
                         session_->revert_edits();
                         show_file();
                     })),
      hint_(paragraph("source hint")),
      code_(new CodeView("source")) {
    file_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    hint_->setForegroundRole(QPalette::PlaceholderText);
    code_->keep_own_history();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 0, 2, 0);
    layout->setSpacing(4);
    layout->addLayout(row_of({file_, revert_}));
    layout->addWidget(code_, 1);
    layout->addWidget(hint_);
    connect(file_, &QComboBox::activated, this, [this](int index) {
        shown_ = files_[index];
        followed_.reset();
        show_file();
    });
    connect(code_, &CodeView::edited, this, [this] { session_->edit(*shown_, code_->text()); });
    connect(session_, &RunSession::run_changed, this, &SourceView::list_files);
    connect(session_, &RunSession::focus_changed, this, &SourceView::follow_focus);
    connect(session_, &RunSession::changed, this, [this] { revert_->setVisible(session_->has_edits()); });
}

void SourceView::list_files() {
    files_ = session_->has_process() ? session_->run()->files(session_->focus().process) : std::vector<SourceFile>();
    QStringList names;
    for (const SourceFile& file : files_)
        names << qt(fs::path(file.path).filename().string()) + (file.program < 0 ? " (the host)" : "");
    set_items(file_, names);
    if (!session_->has_edits()) followed_.reset();
    if (!shown_ || std::ranges::count(files_, *shown_) == 0)
        shown_ = files_.empty() ? std::nullopt : std::optional(files_[0]);
}

void SourceView::follow_focus() {
    if (!session_->has_process() || session_->recording().commands.empty()) return show_file();
    const Focus& focus = session_->focus();
    const auto place = session_->run()->line_of(focus.process, focus.command, focus.finding);
    // The text stays put under someone who is typing in it.
    const bool is_typing = code_->hasFocus() && shown_ && shown_->program >= 0;
    const bool moves =
        std::exchange(followed_, place) != place && !is_typing && std::ranges::count(files_, place.first) > 0;
    if (moves) shown_ = place.first;
    show_file();
    if (moves) code_->reveal(place.second - 3);
}

void SourceView::show_file() {
    const bool is_kernel = shown_ && shown_->program >= 0;
    code_->setReadOnly(!is_kernel);
    code_->show_text(shown_ ? session_->text_of(*shown_) : "");
    if (!shown_) return hint_->clear();
    const Focus& focus = session_->focus();
    file_->setCurrentIndex(static_cast<int>(std::ranges::find(files_, *shown_) - files_.begin()));
    code_->set_notes(session_->run()->line_notes(focus.process, *shown_, focus.command, focus.finding));
    hint_->setText(is_kernel ? "Edit a kernel, and its launches are replayed on the recorded data. No file is changed."
                   : session_->run()->host_files.contains(shown_->path)
                       ? "The host's code cannot be edited here."
                       : "A recording keeps only the lines of the host that made calls.");
}

}  // namespace passlens
