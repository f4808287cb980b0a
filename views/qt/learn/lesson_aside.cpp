#include "learn/lesson_aside.hpp"

#include <QTextBlock>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

LessonAside::LessonAside() {
    named(this, "lesson changes");
    setFocusPolicy(Qt::NoFocus);
    document()->setDocumentMargin(space::tight);
    follow_theme(this, [this] { write_lines(); });
    hide();
}

void LessonAside::show_lines(std::vector<ChangeLine> lines) {
    setVisible(!lines.empty());
    if (std::exchange(lines_, std::move(lines)) != lines_) write_lines();
}

void LessonAside::write_lines() {
    clear();
    QTextCursor cursor(document());
    for (const ChangeLine& line : lines_) {
        const bool is_code = line.kind != ChangeLine::sentence;
        QTextBlockFormat block;
        QTextCharFormat letters;
        QFont font = font_of(is_code ? Type::code : Type::body);
        if (is_code) {
            QColor tint = colour_of(line.kind == ChangeLine::removed ? Tint::fault : Tint::good);
            letters.setForeground(tint);
            tint.setAlphaF(0.13F);
            block.setBackground(tint);
            font.setPointSizeF(font_of(Type::caption).pointSizeF());
        }
        letters.setFont(font);
        if (!cursor.atStart()) cursor.insertBlock();
        cursor.setBlockFormat(block);
        cursor.insertText(qt(is_code ? fmt::format("{} {}", line.sign(), line.text) : line.text), letters);
    }
    moveCursor(QTextCursor::Start);
}

}  // namespace passlens
