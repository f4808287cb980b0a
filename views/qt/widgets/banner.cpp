#include "widgets/banner.hpp"

#include <QToolButton>

#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int note_milliseconds = 8000;
constexpr int max_letters = 900;

}  // namespace

Banner::Banner() : text_(named(plain_label(), "message")) {
    text_->setWordWrap(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* dismiss = named(new QToolButton, "dismiss");
    dismiss->setText("✕");
    dismiss->setAutoRaise(true);
    setLayout(row_of({text_, dismiss}));
    setAutoFillBackground(true);
    hide();
    fade_.setSingleShot(true);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(&fade_, &QTimer::timeout, this, &QWidget::hide);
}

Banner::Banner(Session& session) : Banner() {
    connect(&session, &Session::problem_solved, this, [this] {
        if (!fade_.isActive()) hide();
    });
    connect(&session, &Session::problem, this, &Banner::show_problem);
    connect(&session, &Session::note, this, [this](const QString& message) {
        show_message(message, 0x1f4f7f);
        fade_.start(note_milliseconds);
    });
}

void Banner::show_problem(const QString& message) {
    show_message(message, 0x8a3b12);
}

void Banner::show_message(const QString& message, QColor colour) {
    QPalette colours = palette();
    colours.setColor(QPalette::Window, colour);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::ButtonText})
        colours.setColor(role, Qt::white);
    setPalette(colours);
    text_->setText(message.left(max_letters));
    fade_.stop();
    show();
}

}  // namespace passlens
