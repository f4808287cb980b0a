#include "debugger/remedy_preview.hpp"

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QTextBlock>

#include "base/line_diff.hpp"
#include "debugger/debugger_parts.hpp"
#include "explain/launch_text.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int lines_round_a_change = 3;

QWidget* code_changes(const std::vector<DiffLine>& lines) {
    auto* view = named(new QPlainTextEdit, "code changes");
    view->setReadOnly(true);
    view->setFont(font_of(Type::code));
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    QTextCursor end(view->document());
    for (const DiffLine& line : lines) {
        QTextBlockFormat block;
        if (line.kind == DiffLine::added || line.kind == DiffLine::removed) {
            QColor wash = colour_of(line.kind == DiffLine::added ? Tint::good : Tint::fault);
            wash.setAlpha(45);
            block.setBackground(wash);
        }
        end.atStart() ? end.setBlockFormat(block) : end.insertBlock(block);
        end.insertText(qt(
            line.kind == DiffLine::gap ? "   ⋯" : fmt::format("{:4} {} {}", line.number, " -+"[line.kind], line.text)));
    }
    view->moveCursor(QTextCursor::Start);
    return view;
}

QLabel* preview_text(const QString& name, const std::string& text, Type type = Type::body) {
    QLabel* label = paragraph(name);
    label->setFont(font_of(type));
    label->setText(qt(text));
    return label;
}

QPushButton* copy_button(const QString& text, const QString& tip, const std::string& code) {
    QPushButton* made = quiet_button(text, tip, [code] { QApplication::clipboard()->setText(qt(code)); });
    made->setIcon(icon_of("content_copy"));
    made->setAutoDefault(false);
    return made;
}

std::string launch_changes_text(const Project& before, const Project& after) {
    const std::vector<std::string> changes = launch_changes(before, after);
    return changes.empty() ? "It stays as it is." : fmt::format("•  {}", fmt::join(changes, "\n•  "));
}

}  // namespace

RemedyPreview::RemedyPreview(const Remedy& remedy, Session& session, QWidget* parent) : QDialog(parent) {
    named(this, "remedy preview");
    setWindowTitle(qt(remedy.title));
    setAttribute(Qt::WA_DeleteOnClose);
    const Document& now = session.document();
    const Document& mended = *remedy.document;
    const std::vector<DiffLine> lines =
        changes_in(line_diff(now.kernel_text, mended.kernel_text), lines_round_a_change);
    const Headline tried = headline_of(remedy);
    QLabel* verdict = preview_text("remedy verdict", tried.marked());
    set_tint(verdict, remedy.verdict && remedy.verdict->matches() ? Tint::good : Tint::fault);

    auto* column = new QVBoxLayout(this);
    column->setSpacing(space::usual);
    column->addWidget(preview_text("remedy title", remedy.title, Type::heading));
    column->addWidget(preview_text("remedy explanation", remedy.explanation));
    column->addWidget(verdict);
    column->addSpacing(space::tight);
    column->addWidget(preview_text("launch heading", "The launch", Type::strong));
    column->addWidget(preview_text("launch changes", launch_changes_text(now.project, mended.project)));
    column->addSpacing(space::tight);
    column->addWidget(preview_text("code heading", "The code", Type::strong));
    column->addWidget(preview_text(
        "code note", lines.empty()        ? "It stays as it is."
                     : remedy.is_own_code ? "These lines change."
                                          : "A kernel that passlens wrote takes the place of yours. Your file "
                                            "is not touched, and Undo brings it back."));
    if (!lines.empty()) column->addWidget(code_changes(lines), 1);

    QPushButton* apply = button("Apply", [this] { accept(); });
    QPushButton* cancel = button("Cancel", [this] { reject(); });
    apply->setToolTip("Make this change. Undo takes it back");
    cancel->setToolTip("Change nothing");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(copy_button("Copy kernel", "Copy the mended kernel", mended.kernel_text));
    buttons->addWidget(copy_button("Copy host code", "Copy C++ that launches it so", remedy.host_code));
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(apply);
    column->addLayout(buttons);
    apply->setDefault(true);
    apply->setFocus();
    resize(760, lines.empty() ? column->totalHeightForWidth(760) : 640);

    const auto watch = connect(&session, &Session::document_changed, this, &QDialog::reject);
    connect(this, &QDialog::accepted, &session, [&session, mended, watch] {
        disconnect(watch);
        session.edit([&](Document& document) {
            const Document before = std::exchange(document, mended);
            document.picture = before.picture;
            document.project.image = before.project.image;
        });
    });
}

}  // namespace passlens
