#include "tune/sweep_tile.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QStyleOption>

#include "widgets/control_painter.hpp"
#include "widgets/design.hpp"

namespace passlens {
namespace {

constexpr int tile_edge = 3;

}  // namespace

SweepTile::SweepTile(std::function<void(QPoint)> on_drag) : on_drag_(std::move(on_drag)) {
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

QSize SweepTile::room() const {
    const int label = fontMetrics().height() + space::tight;
    return QSize(width() - 2 * tile_edge, height() - 2 * tile_edge - label).expandedTo({1, 1});
}

void SweepTile::show_picture(QImage picture, QSizeF size) {
    picture_ = std::move(picture);
    drawn_size_ = size;
    error_.clear();
    is_outdated_ = false;
    if (!is_dragged_) shift_ = {};
    update();
}

void SweepTile::show_error(const QString& message) {
    show_picture({}, {});
    error_ = message;
}

void SweepTile::outdate() {
    is_outdated_ = true;
    update();
}

void SweepTile::set_present(bool is_present) {
    if (std::exchange(is_present_, is_present) != is_present) update();
}

void SweepTile::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QStyleOption option;
    option.initFrom(this);
    const bool is_lit =
        is_present_ || underMouse() || (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange));
    ControlPainter(painter, option)
        .rounded(rect(), space::corner, is_present_ ? palette().color(QPalette::Highlight) : colour_of(Tint::card),
                 is_lit ? palette().color(QPalette::Highlight) : colour_of(Tint::line));
    const QRect area({tile_edge, tile_edge}, room());
    const QRect label(QPoint(area.left(), area.bottom() + 1), QPoint(area.right(), height() - 1));
    if (fontMetrics().horizontalAdvance(text()) > label.width()) painter.setFont(font_of(Type::caption));
    painter.setPen(palette().color(is_present_ ? QPalette::HighlightedText : QPalette::Text));
    painter.drawText(label, Qt::AlignCenter, painter.fontMetrics().elidedText(text(), Qt::ElideMiddle, label.width()));

    painter.setClipRect(area);
    painter.fillRect(area, palette().color(QPalette::Dark));
    painter.setPen(colour_of(Tint::fault));
    painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, error_);
    QRectF place({}, drawn_size_);
    place.moveCenter(QRectF(area).center() + shift_);
    painter.setOpacity(is_outdated_ ? 0.4 : 1);
    if (!picture_.isNull()) painter.drawImage(QRectF(place.topLeft().toPoint(), place.size()), picture_);
}

void SweepTile::mousePressEvent(QMouseEvent* event) {
    pressed_at_ = event->pos();
    QAbstractButton::mousePressEvent(event);
}

void SweepTile::mouseMoveEvent(QMouseEvent* event) {
    const QPoint way = event->pos() - pressed_at_;
    if (event->buttons() == Qt::LeftButton && way.manhattanLength() >= QApplication::startDragDistance())
        is_dragged_ = true;
    if (!is_dragged_) return;
    shift_ = way;
    setDown(false);
    update();
}

void SweepTile::mouseReleaseEvent(QMouseEvent* event) {
    QAbstractButton::mouseReleaseEvent(event);
    if (std::exchange(is_dragged_, false)) on_drag_(event->pos() - pressed_at_);
}

}  // namespace passlens
