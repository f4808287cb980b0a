#include "widgets/banner.hpp"

#include <QPainter>
#include <QToolButton>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int note_milliseconds = 8000;
constexpr int sign_side = 20;
constexpr int max_letters = 900;

}  // namespace

Banner::Banner() : text_(named(plain_label(), "message")) {
    text_->setWordWrap(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* dismiss = named(new QToolButton, "dismiss");
    dismiss->setIcon(icon_of("close"));
    dismiss->setToolTip("Dismiss");
    dismiss->setAutoRaise(true);
    setLayout(row_of({text_, dismiss}));
    layout()->setContentsMargins(2 * space::margin + sign_side, space::usual, space::usual, space::usual);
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
        show_message(message, false);
        fade_.start(note_milliseconds);
    });
}

void Banner::show_problem(const QString& message) {
    show_message(message, true);
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour_of(is_problem_ ? Tint::fault : Tint::blue), 1.5));
    painter.setBrush(colour_of(Tint::card));
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), space::corner, space::corner);
    icon_of(is_problem_ ? "error_outline" : "info_outline")
        .paint(&painter, space::margin, (height() - sign_side) / 2, sign_side, sign_side);
}

void Banner::show_message(const QString& message, bool is_problem) {
    is_problem_ = is_problem;
    update();
    text_->setText(message.left(max_letters));
    fade_.stop();
    show();
}

}  // namespace passlens
