#include "widgets/code_view.hpp"

#include <QFontDatabase>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

#include "base/utf8.hpp"
#include "widgets/fields.hpp"
#include "widgets/kernel_highlighter.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

constexpr int margin_letters = 7;

QColor colour_of(const LineNote& note) {
    return verdict_colour(note.is_grave ? Agreement::differs : Agreement::rounding);
}

}  // namespace

CodeView::CodeView(const QString& name) : margin_(new QWidget(this)) {
    named(this, name);
    QFont fixed("monospace");
    fixed.setStyleHint(QFont::Monospace);
    setFont(fixed);
    setLineWrapMode(NoWrap);
    setUndoRedoEnabled(false);  // The window has one history for everything.
    setAcceptDrops(false);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    setViewportMargins(margin_letters * fontMetrics().horizontalAdvance('0'), 0, 0, 0);
    new KernelHighlighter(document());
    margin_->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, margin_, [this] { margin_->update(); });
}

/// Not toPlainText, which turns no-break spaces into plain ones.
std::string CodeView::text() const {
    QString shown = document()->toRawText();
    return original_bytes(
        shown.replace(QChar::ParagraphSeparator, '\n').replace(QChar::LineSeparator, '\n').toStdString());
}

void CodeView::show_text(const std::string& text) {
    if (this->text() == text) return;
    const QString wanted = qt(with_stand_ins(text));
    const QSignalBlocker quiet(this);
    const int position = textCursor().position();
    const int scroll = verticalScrollBar()->value();
    setPlainText(wanted);
    QTextCursor cursor = textCursor();
    cursor.setPosition(std::min<int>(position, wanted.size()));
    setTextCursor(cursor);
    verticalScrollBar()->setValue(scroll);
    margin_->update();
}

void CodeView::set_notes(std::map<int, LineNote> notes) {
    notes_ = std::move(notes);
    QList<QTextEdit::ExtraSelection> lit;
    for (const auto& [line, note] : notes_) {
        const QTextBlock block = document()->findBlockByNumber(line - 1);
        if (!note.is_lit || !block.isValid()) continue;
        QTextEdit::ExtraSelection& selection = lit.emplace_back();
        QColor tint = colour_of(note);
        tint.setAlpha(70);
        selection.format.setBackground(tint);
        selection.format.setProperty(QTextFormat::FullWidthSelection, true);
        selection.cursor = QTextCursor(block);
    }
    setExtraSelections(lit);
    margin_->update();
}

void CodeView::reveal(int line) {
    verticalScrollBar()->setValue(line - 2);
}

void CodeView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    margin_->setGeometry(contentsRect().x(), contentsRect().y(), viewportMargins().left(), contentsRect().height());
}

void CodeView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() != QEvent::PaletteChange) return;
    const QSignalBlocker quiet(this);
    for (auto* highlighter : document()->findChildren<QSyntaxHighlighter*>()) highlighter->rehighlight();
}

bool CodeView::event(QEvent* event) {
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) return false;
    return QPlainTextEdit::event(event);
}

void CodeView::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly()) return QPlainTextEdit::keyPressEvent(event);
    if (event->key() == Qt::Key_Tab && event->modifiers() == Qt::NoModifier) return insertPlainText("    ");
    if (event->key() != Qt::Key_Return) return QPlainTextEdit::keyPressEvent(event);
    const QString line = textCursor().block().text().left(textCursor().positionInBlock());
    insertPlainText(
        "\n" + line.left(std::ranges::find_if_not(line, [](QChar letter) { return letter.isSpace(); }) - line.begin()));
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == margin_ && event->type() == QEvent::Paint) paint_margin();
    if (watched != margin_ || event->type() != QEvent::ToolTip) return QPlainTextEdit::eventFilter(watched, event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto note = notes_.find(cursorForPosition({0, help->y()}).blockNumber() + 1);
    QToolTip::showText(help->globalPos(), note == notes_.end() ? "" : plain_tip(note->second.text));
    return true;
}

void CodeView::paint_margin() {
    QPainter painter(margin_);
    painter.fillRect(margin_->rect(), palette().color(QPalette::AlternateBase));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF place = blockBoundingGeometry(block).translated(contentOffset());
        if (place.top() > margin_->height()) break;
        const QRectF row(4, place.top(), margin_->width() - 10, place.height());
        const auto note = notes_.find(block.blockNumber() + 1);
        painter.setPen(note == notes_.end() ? palette().color(QPalette::PlaceholderText) : colour_of(note->second));
        painter.drawText(row, Qt::AlignRight, QString::number(block.blockNumber() + 1));
        if (note != notes_.end()) painter.drawText(row, Qt::AlignLeft, note->second.is_grave ? "●" : "○");
    }
}

}  // namespace passlens
