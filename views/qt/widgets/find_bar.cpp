#include "widgets/find_bar.hpp"

#include <QKeyEvent>

#include "widgets/code_editor.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"
#include "widgets/slim_row.hpp"

namespace passlens {

FindBar::FindBar(CodeEditor& editor)
    : editor_(&editor),
      wanted_(named(new QLineEdit, "find")),
      replacement_(named(new QLineEdit, "replace with")),
      matches_case_(slim_button("Match case", "", [this] { find_all(); })),
      whole_words_(slim_button("Whole words only", "", [this] { find_all(); })),
      count_(named(plain_label(), "matches")) {
    setFont(font_of(Type::body));
    wanted_->setPlaceholderText("Find");
    wanted_->setToolTip("Enter goes to the next match, and Shift+Enter to the one before");
    replacement_->setPlaceholderText("Replace with");
    replacement_->setToolTip("Enter replaces the selected match");
    matches_case_->setText("Aa");
    whole_words_->setText("Word");
    for (QToolButton* option : {matches_case_, whole_words_}) option->setCheckable(true);
    set_tint(count_, Tint::quiet);
    count_->setMinimumWidth(count_->fontMetrics().horizontalAdvance("No matches"));
    count_->setAlignment(Qt::AlignCenter);
    replace_row_ = slim_row({replacement_, slim_button("Replace", "", [this] { replace_one(); }),
                             slim_button("Replace all", "", [this] { replace_all(); })});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(
        slim_row({wanted_, count_, matches_case_, whole_words_,
                  slim_button("Previous match (Shift+F3)", "arrow_upward", [this] { go_to_match(false); }),
                  slim_button("Next match (F3)", "arrow_downward", [this] { go_to_match(true); }),
                  slim_button("Close (Esc)", "close", [this] { dismiss(); })}));
    layout->addWidget(replace_row_);
    setTabOrder(wanted_, replacement_);
    connect(wanted_, &QLineEdit::textEdited, this, [this] {
        find_all();
        select_from(selection().first);
    });
    replace_row_->hide();
}

void FindBar::open(bool to_replace) {
    if (const QString word = editor_->selectedText(); !word.isEmpty() && !word.contains('\n')) wanted_->setText(word);
    replace_row_->setVisible(to_replace && !editor_->isReadOnly());
    show();
    wanted_->setFocus();
    wanted_->selectAll();
    find_all();
}

void FindBar::dismiss() {
    editor_->setFocus();
    hide();
    find_all();
}

FindBar::Match FindBar::selection() const {
    return {editor_->send(Scintilla::SCI_GETSELECTIONSTART), editor_->send(Scintilla::SCI_GETSELECTIONEND)};
}

void FindBar::find_all() {
    const std::string wanted = isHidden() ? "" : wanted_->text().toStdString();
    editor_->send(Scintilla::SCI_SETSEARCHFLAGS, (matches_case_->isChecked() ? Scintilla::SCFIND_MATCHCASE : 0) |
                                                     (whole_words_->isChecked() ? Scintilla::SCFIND_WHOLEWORD : 0));
    matches_.clear();
    while (!wanted.empty()) {
        editor_->send(Scintilla::SCI_SETTARGETRANGE, matches_.empty() ? 0 : matches_.back().second, editor_->length());
        const long start = editor_->send_text(Scintilla::SCI_SEARCHINTARGET, std::ssize(wanted), wanted.c_str());
        if (start < 0) break;
        matches_.emplace_back(start, editor_->send(Scintilla::SCI_GETTARGETEND));
    }
    editor_->mark_matches(matches_);
    show_count();
}

void FindBar::show_count() {
    const auto selected = std::ranges::find(matches_, selection());
    count_->setText(wanted_->text().isEmpty() ? ""
                    : matches_.empty()        ? "No matches"
                    : selected == matches_.end()
                        ? QString("%1 found").arg(matches_.size())
                        : QString("%1 of %2").arg(selected - matches_.begin() + 1).arg(matches_.size()));
}

void FindBar::select(const Match& match) {
    editor_->ensureLineVisible(static_cast<int>(editor_->line_at(match.first)));
    editor_->send(Scintilla::SCI_SETSEL, match.first, match.second);
    show_count();
}

void FindBar::select_from(long position) {
    const auto next = std::ranges::lower_bound(matches_, position, {}, &Match::first);
    if (!matches_.empty()) select(next == matches_.end() ? matches_.front() : *next);
}

void FindBar::go_to_match(bool forwards) {
    if (wanted_->text().isEmpty()) return open(false);
    show();
    find_all();
    if (forwards || matches_.empty()) return select_from(selection().second);
    const auto next = std::ranges::lower_bound(matches_, selection().first, {}, &Match::first);
    select(next == matches_.begin() ? matches_.back() : *std::prev(next));
}

void FindBar::replace_one() {
    find_all();
    if (std::ranges::count(matches_, selection()) > 0)
        editor_->send_text(Scintilla::SCI_REPLACESEL, 0, replacement_->text().toUtf8().constData());
    go_to_match(true);
}

void FindBar::replace_all() {
    find_all();
    std::ranges::reverse(matches_);  // So that none moves before its turn.
    editor_->beginUndoAction();
    for (const auto& [from, to] : matches_) editor_->replace_between(from, to, replacement_->text().toStdString());
    editor_->endUndoAction();
    editor_->setFocus();  // In a field, Ctrl+Z would undo only the field's text.
    find_all();
}

bool FindBar::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
    const auto* key = static_cast<QKeyEvent*>(event);
    event->setAccepted(
        key->key() == Qt::Key_Escape || key->key() == Qt::Key_F3 ||
        (key->modifiers() == Qt::ControlModifier && (key->key() == Qt::Key_F || key->key() == Qt::Key_H)));
    return event->isAccepted();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool is_enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (key == Qt::Key_Escape) return dismiss();
    if (is_enter && replacement_->hasFocus()) return replace_one();
    if (is_enter || key == Qt::Key_F3) return go_to_match(!(event->modifiers() & Qt::ShiftModifier));
    if (key == Qt::Key_F || key == Qt::Key_H) return open(key == Qt::Key_H);
    QWidget::keyPressEvent(event);
}

}  // namespace passlens
