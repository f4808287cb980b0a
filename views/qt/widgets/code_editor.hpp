#pragma once

#include <QKeySequence>
#include <functional>

#include "widgets/code_page.hpp"

namespace passlens {

/// A page that can be typed in: its keys, its menu, indentation, comments and completion.
class CodeEditor : public CodePage {
public:
    struct Command {
        QString title;  ///< Without one, it is not in the menu.
        QKeySequence keys;
        bool edits = false;
        std::function<void()> run;
    };

    /// Calls back after each key, and soon after any other change.
    explicit CodeEditor(std::function<void()> after_input);

    void add_command(Command command) { commands_.push_back(std::move(command)); }
    /// Changes only what differs, and takes the text's own ways of indenting and of ending lines.
    void load(std::string_view code);
    void set_cuda(bool is_cuda) { is_cuda_ = is_cuda; }

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    const Command* command_for(const QKeyEvent& key) const;
    /// Those that are not blank.
    std::vector<int> selected_lines() const;
    void shift_lines(int steps);
    void toggle_comment();
    void break_line();
    void align_closing_brace();
    void complete(long least_letters);

    std::function<void()> after_input_;
    std::vector<Command> commands_;
    bool is_cuda_ = false;
};

}  // namespace passlens
