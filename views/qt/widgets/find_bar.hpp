#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <vector>

namespace passlens {

class CodeEditor;

/// Finds and replaces plain text in an editor.
class FindBar : public QWidget {
public:
    explicit FindBar(CodeEditor& editor);

    /// Starts from the selected word, if there is one.
    void open(bool to_replace);
    void go_to_match(bool forwards);
    void dismiss();
    /// After the text has changed.
    void find_all();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    using Match = std::pair<long, long>;

    Match selection() const;
    void select(const Match& match);
    void select_from(long position);
    void show_count();
    void replace_one();
    void replace_all();

    CodeEditor* editor_;
    QLineEdit *wanted_, *replacement_;
    QToolButton *matches_case_, *whole_words_;
    QLabel* count_;
    QWidget* replace_row_;
    std::vector<Match> matches_;
};

}  // namespace passlens
