#include "guide/manual.hpp"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

std::string_view manual_file(std::string_view path);

namespace {

/// As in a link: lower case, with hyphens for spaces and no other signs.
QString anchor_of(const QString& heading) {
    return heading.toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-');
}

QString manual_page(const QString& name) {
    // Pictures are for those who have no window before them.
    return qt(manual_file(name.toStdString())).remove(QRegularExpression(R"(!\[[^\]]*\]\([^)]*\))"));
}

void style_code(const QTextBlock& block) {
    std::vector<std::pair<int, int>> spans;
    for (auto each = block.begin(); !each.atEnd(); ++each)
        if (each.fragment().charFormat().fontFixedPitch() || block.blockFormat().nonBreakableLines())
            spans.emplace_back(each.fragment().position(), each.fragment().length());
    QTextCharFormat code;
    code.setFont(font_of(Type::code));
    QTextCursor cursor(block);
    for (const auto& [first, length] : spans) {
        cursor.setPosition(first);
        cursor.setPosition(first + length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(code);
    }
}

}  // namespace

Manual::Manual(QWidget* window)
    : QDialog(window),
      contents_(named(new QListWidget, "manual contents")),
      page_(named(new QTextBrowser, "manual page")) {
    setWindowTitle("The manual");
    setAttribute(Qt::WA_DeleteOnClose);
    for (const QString& name : QString(MANUAL_PAGES).split(' ')) {
        auto* item = new QListWidgetItem(manual_page(name).section('\n', 0, 0).mid(2), contents_);
        item->setData(Qt::UserRole, name);
        item->setSizeHint({0, 28});
    }
    contents_->setFixedWidth(230);
    contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    page_->setOpenLinks(false);
    auto* search = named(new QLineEdit, "manual search");
    search->setPlaceholderText("Find on this page");
    auto* grid = new QGridLayout(this);
    grid->addWidget(search, 0, 0);
    grid->addWidget(contents_, 1, 0);
    grid->addWidget(page_, 0, 1, 2, 1);
    grid->setColumnStretch(1, 1);
    search->setFixedWidth(contents_->width());
    resize(QSize(1100, 860).boundedTo(screen()->availableSize() * 0.9));
    connect(page_, &QTextBrowser::anchorClicked, this, &Manual::follow);
    connect(contents_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        page_->setMarkdown(manual_page(item->data(Qt::UserRole).toString()));
        style_page();
    });
    connect(search, &QLineEdit::returnPressed, this, [this, search] {
        if (page_->find(search->text())) return;
        page_->moveCursor(QTextCursor::Start);
        page_->find(search->text());
    });
    contents_->setCurrentRow(0);
}

void Manual::style_page() {
    QTextDocument& document = *page_->document();
    document.setDocumentMargin(space::wide);
    QTextCursor edit(&document);
    edit.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        format.setLineHeight(120, QTextBlockFormat::ProportionalHeight);
        if (format.headingLevel() > 1) format.setTopMargin(space::wide);
        if (format.headingLevel() > 0) format.setBottomMargin(space::usual);
        QTextCursor(block).setBlockFormat(format);
        style_code(block);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(colour_of(Tint::line));
            format.setCellPadding(space::corner);
            format.setTopMargin(space::usual);
            format.setBottomMargin(space::usual);
            table->setFormat(format);
        }
    edit.endEditBlock();
}

void Manual::follow(const QUrl& link) {
    for (int row = 0; row < contents_->count(); ++row)
        if (contents_->item(row)->data(Qt::UserRole) == link.path()) contents_->setCurrentRow(row);
    const QTextDocument& document = *page_->document();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        if (block.blockFormat().headingLevel() > 0 && anchor_of(block.text()) == link.fragment())
            return page_->verticalScrollBar()->setValue(
                static_cast<int>(document.documentLayout()->blockBoundingRect(block).top()));
}

}  // namespace passlens
