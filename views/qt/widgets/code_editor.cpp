#include "widgets/code_editor.hpp"

#include <QKeyEvent>
#include <QListWidget>
#include <QMenu>

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "canvas/code_words.hpp"

namespace passlens {
namespace {

constexpr long letters_before_completion = 3;

/// What the first block's first line is indented with, or nothing.
std::string_view first_indentation(std::string_view code) {
    const size_t start = code.find_first_not_of("\r\n", std::min(code.find("{\n"), code.find("{\r\n")) + 1);
    return start == std::string_view::npos ? "" : code.substr(start, code.find_first_not_of(" \t", start) - start);
}

}  // namespace

CodeEditor::CodeEditor(std::function<void()> after_input) : after_input_(std::move(after_input)) {
    setAcceptDrops(false);  // A dropped file is the window's to open.
    setBackspaceUnindents(true);
    send(SCI_SETUNDOCOLLECTION, 0);
    send(SCI_AUTOCSETMAXHEIGHT, 8);
    send(SCI_AUTOCSETCANCELATSTART, 0);
    // Scintilla's own Ctrl+L, Ctrl+T and the like would take keys from the window.
    for (QsciCommand* command : standardCommands()->commands()) {
        if (const int key = command->key() & ~Qt::KeyboardModifierMask; key != 0 && key < Qt::Key_Escape)
            command->setKey(0);
        if (command->command() == QsciCommand::Undo) command->setAlternateKey(0);
    }
    commands_ = {{"Cut", QKeySequence("Ctrl+X"), true, [this] { cut(); }},
                 {"Copy", QKeySequence("Ctrl+C"), false, [this] { copy(); }},
                 {"Paste", QKeySequence("Ctrl+V"), true, [this] { paste(); }},
                 {"Select all", QKeySequence("Ctrl+A"), false, [this] { selectAll(); }},
                 {"Comment or uncomment", QKeySequence("Ctrl+/"), true, [this] { toggle_comment(); }},
                 {"Complete the word", QKeySequence("Ctrl+Space"), true, [this] { complete(0); }}};
    connect(this, &Scintilla::textChanged, this, after_input_, Qt::QueuedConnection);
}

void CodeEditor::load(std::string_view code) {
    const std::string_view old = bytes();
    const long same_start = std::ranges::mismatch(old, code).in1 - old.begin();
    const long same_end =
        std::mismatch(old.rbegin(), old.rend() - same_start, code.rbegin(), code.rend() - same_start).first -
        old.rbegin();
    const long old_end = std::ssize(old) - same_end;
    const long new_end = std::ssize(code) - same_end;
    const long place = caret() >= old_end && caret() > 0 ? caret() - old_end + new_end : std::min(caret(), new_end);
    const int top = firstVisibleLine();
    const bool was_read_only = isReadOnly();
    cancelList();
    send(SCI_SETREADONLY, 0);
    replace_between(same_start, old_end, code.substr(same_start, new_end - same_start));
    send(SCI_SETREADONLY, was_read_only);
    send(SCI_EMPTYUNDOBUFFER);
    // Never within a character.
    send(SCI_SETEMPTYSELECTION, place == 0 ? 0 : send(SCI_POSITIONAFTER, send(SCI_POSITIONBEFORE, place)));
    setFirstVisibleLine(top);
    setScrollWidth(1);

    const std::string_view step = first_indentation(code);
    setIndentationsUseTabs(step.starts_with('\t'));
    setIndentationWidth(step == "  " ? 2 : 4);
    setEolMode(code.substr(0, code.find('\n')).ends_with('\r') ? EolWindows : EolUnix);
}

const CodeEditor::Command* CodeEditor::command_for(const QKeyEvent& key) const {
    Qt::KeyboardModifiers held = key.modifiers() & ~(Qt::KeypadModifier | Qt::GroupSwitchModifier);
    if (key.key() == Qt::Key_Slash) held &= ~Qt::ShiftModifier;  // Many keyboards need Shift for it.
    const auto found =
        std::ranges::find(commands_, QKeySequence(QKeyCombination(held, Qt::Key(key.key()))), &Command::keys);
    return found == commands_.end() || (found->edits && isReadOnly()) ? nullptr : &*found;
}

bool CodeEditor::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) return CodePage::event(event);
    const auto& key = *static_cast<QKeyEvent*>(event);
    const bool is_letter = !key.text().isEmpty() && key.text()[0].isPrint() &&
                           !(key.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
    if (!command_for(key) && (!is_letter || isReadOnly())) return CodePage::event(event);
    event->accept();
    return true;
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool is_plain = !isReadOnly() && !isListActive() && !(event->modifiers() & Qt::ControlModifier);
    if (const Command* command = command_for(*event)) {
        cancelList();
        command->run();
    } else if (is_plain && (key == Qt::Key_Backtab || (key == Qt::Key_Tab && event->modifiers() & Qt::ShiftModifier))) {
        shift_lines(-1);
    } else if (is_plain && key == Qt::Key_Tab && send(SCI_GETSELECTIONEMPTY) == 0) {
        shift_lines(1);
    } else if (is_plain && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        break_line();
    } else {
        CodePage::keyPressEvent(event);
        const std::string typed = isReadOnly() ? "" : event->text().toStdString();
        if (typed == "}") align_closing_brace();
        if (!typed.empty() && is_word_letter(typed.back()) && event->isAccepted()) complete(letters_before_completion);
    }
    after_input_();
}

void CodeEditor::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Command& command : commands_)
        if (!command.title.isEmpty() && !(command.edits && isReadOnly()))
            menu->addAction(command.title + '\t' + command.keys.toString(QKeySequence::NativeText), this, command.run);
    menu->popup(event->globalPos());
}

std::vector<int> CodeEditor::selected_lines() const {
    const long start = send(SCI_GETSELECTIONSTART);
    std::vector<int> numbers;
    for (long line = line_at(start); line <= line_at(std::max(start, send(SCI_GETSELECTIONEND) - 1)); ++line)
        if (send(SCI_GETLINEINDENTPOSITION, line) < send(SCI_GETLINEENDPOSITION, line) ||
            send(SCI_GETSELECTIONEMPTY) != 0)
            numbers.push_back(static_cast<int>(line));
    return numbers;
}

void CodeEditor::shift_lines(int steps) {
    beginUndoAction();
    for (const int line : selected_lines())
        setIndentation(line, std::max(indentation(line) + steps * indentationWidth(), 0));
    endUndoAction();
}

void CodeEditor::toggle_comment() {
    const std::vector<int> numbers = selected_lines();
    const auto code_at = [this](int line) { return send(SCI_GETLINEINDENTPOSITION, line); };
    const auto starts_with = [&](int line, std::string_view sign) {
        return bytes().substr(code_at(line)).starts_with(sign);
    };
    const bool are_comments = std::ranges::all_of(numbers, [&](int line) { return starts_with(line, "//"); });
    int column = INT_MAX;
    for (const int line : numbers) column = std::min(column, indentation(line));
    beginUndoAction();
    for (const int line : numbers) {
        const long at = are_comments ? code_at(line) : send(SCI_FINDCOLUMN, line, column);
        replace_between(at, at + (!are_comments ? 0 : starts_with(line, "// ") ? 3 : 2), are_comments ? "" : "// ");
    }
    endUndoAction();
}

void CodeEditor::break_line() {
    const long start = send(SCI_GETSELECTIONSTART);
    const std::string before = between(send(SCI_POSITIONFROMLINE, line_at(start)), start);
    std::string blanks = before.substr(0, before.find_first_not_of(" \t"));
    if (trimmed(before).ends_with('{')) blanks += indentationsUseTabs() ? "\t" : std::string(indentationWidth(), ' ');
    send_text(SCI_REPLACESEL, 0, ((eolMode() == EolWindows ? "\r\n" : "\n") + blanks).c_str());
    send(SCI_CHOOSECARETX);
}

void CodeEditor::align_closing_brace() {
    const auto line = static_cast<int>(line_at(caret()));
    if (send(SCI_GETLINEINDENTPOSITION, line) != caret() - 1) return;
    send(SCI_COLOURISE, send(SCI_GETENDSTYLED), caret());  // Braces in comments are told by their style.
    if (const long opening = send(SCI_BRACEMATCH, caret() - 1); opening >= 0)
        setIndentation(line, indentation(static_cast<int>(line_at(opening))));
}

void CodeEditor::complete(long least_letters) {
    const std::string_view before = bytes().substr(0, caret());
    const long letters = std::find_if_not(before.rbegin(), before.rend(), is_word_letter) - before.rbegin();
    if (letters < least_letters) return;
    const CodeShade shade = letters == 0 ? CodeShade::plain : shades_of(before).back();
    const std::vector<std::string> words = completions(before.substr(before.size() - letters), bytes(), is_cuda_);
    const bool is_within_word = least_letters > 0 && is_word_letter(static_cast<char>(send(SCI_GETCHARAT, caret())));
    if (words.empty() || is_within_word || shade != CodeShade::plain) return cancelList();
    send_text(SCI_AUTOCSHOW, letters, fmt::format("{}", fmt::join(words, " ")).c_str());
    // The list has no border, and would be of the page's own colour.
    QPalette colours;
    colours.setColor(QPalette::Base, palette().color(QPalette::Button));
    for (QListWidget* list : findChildren<QListWidget*>()) list->setPalette(colours);
}

}  // namespace passlens
