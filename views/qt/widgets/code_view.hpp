#pragma once

#include <QPlainTextEdit>
#include <map>

#include "background/diagnosis.hpp"

namespace passlens {

/// Source text with highlighting, line numbers, and notes in the margin.
class CodeView : public QPlainTextEdit {
public:
    explicit CodeView(const QString& name);

    std::string text() const;
    /// Leaves the cursor and the scroll position where they are.
    void show_text(const std::string& text);
    /// By line, counted from 1.
    void set_notes(std::map<int, LineNote> notes);
    const std::map<int, LineNote>& notes() const { return notes_; }
    void reveal(int line);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paint_margin();

    QWidget* margin_;
    std::map<int, LineNote> notes_;
};

}  // namespace passlens
