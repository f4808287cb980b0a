#include "widgets/control_painter.hpp"

#include <QApplication>

#include "widgets/design.hpp"

namespace passlens {
namespace {

QPen stroke(const QColor& colour, double width) {
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

/// The theme's own, whatever tint the widget's text has.
QColor ink(double opacity = 1) {
    QColor colour = QApplication::palette().color(QPalette::Text);
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

}  // namespace

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto part = [share](int one, int other) { return qRound(one + (other - one) * share); };
    return {part(from.red(), to.red()), part(from.green(), to.green()), part(from.blue(), to.blue())};
}

QColor accent_wash(const QPalette& palette) {
    const QColor base = palette.color(QPalette::Base);
    return blend(base, palette.color(QPalette::Highlight), base.lightness() < 128 ? 0.36 : 0.18);
}

ControlPainter::ControlPainter(QPainter& painter, const QStyleOption& option) : painter_(&painter), option_(&option) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
}

void ControlPainter::rounded(const QRectF& box, double radius, const QColor& fill, const QColor& edge) {
    const double inset = edge.alpha() > 0 ? 0.5 : 0;
    painter_->setPen(edge.alpha() > 0 ? QPen(edge) : QPen(Qt::NoPen));
    painter_->setBrush(fill);
    painter_->drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius);
}

QColor ControlPainter::lively(const QColor& resting) const {
    return blend(resting, ink(), is(QStyle::State_Sunken) ? 0.18 : is_pointed_at() ? 0.09 : 0);
}

QColor ControlPainter::accent() const {
    return is(QStyle::State_Enabled) ? QApplication::palette().color(QPalette::Highlight)
                                     : blend(colour(QPalette::Button), ink(), 0.25);
}

void ControlPainter::button(bool is_primary) {
    const QColor face = is_primary                  ? option_->palette.color(QPalette::Active, QPalette::Highlight)
                        : is(QStyle::State_On)      ? accent_wash(option_->palette)
                        : is(QStyle::State_Enabled) ? colour(QPalette::Button)
                                                    : blend(colour(QPalette::Button), colour(QPalette::Window), 0.5);
    rounded(option_->rect, space::corner, lively(face));
    focus_ring();
}

void ControlPainter::quiet_button() {
    if (is(QStyle::State_On)) return button(false);
    if (is(QStyle::State_Sunken) || is_pointed_at())
        rounded(option_->rect, space::corner, ink(is(QStyle::State_Sunken) ? 0.16 : 0.09));
    focus_ring();
}

void ControlPainter::tab(bool is_current) {
    const QRectF box = option_->rect;
    if (is_pointed_at()) rounded(box.adjusted(0, 1, 0, -3), space::corner, ink(0.07));
    if (is_current)
        rounded({box.left() + space::tight, box.bottom() - 2, box.width() - 2 * space::tight, 2}, 1,
                colour(QPalette::Link));
    focus_ring();
}

void ControlPainter::field() {
    const QColor edge = is(QStyle::State_HasFocus) ? colour(QPalette::Link)
                                                   : blend(colour_of(Tint::line), ink(), is_pointed_at() ? 0.3 : 0.08);
    rounded(option_->rect, space::corner, colour(is(QStyle::State_Enabled) ? QPalette::Base : QPalette::Window), edge);
}

void ControlPainter::card() {
    rounded(option_->rect, space::corner, colour_of(Tint::card), colour_of(Tint::line));
}

QRectF ControlPainter::indicator(double radius) {
    const double side = std::min(option_->rect.width(), option_->rect.height());
    QRectF box(0, 0, side, side);
    box.moveCenter(QRectF(option_->rect).center());
    if (is(QStyle::State_On) || is(QStyle::State_NoChange))
        rounded(box, radius, lively(accent()));
    else
        rounded(box, radius, colour(QPalette::Base),
                ink(is_pointed_at()             ? 0.9
                    : is(QStyle::State_Enabled) ? 0.55
                                                : 0.25));
    return box;
}

void ControlPainter::check_box() {
    const QRectF box = indicator(3.5);
    const auto at = [&](double x, double y) { return box.topLeft() + QPointF(x, y) * box.width(); };
    painter_->setPen(stroke(Qt::white, 1.8));
    if (is(QStyle::State_NoChange))
        painter_->drawLine(at(0.28, 0.5), at(0.72, 0.5));
    else if (is(QStyle::State_On))
        painter_->drawPolyline(QPolygonF({at(0.25, 0.52), at(0.43, 0.7), at(0.76, 0.32)}));
}

void ControlPainter::radio_button() {
    const QRectF box = indicator(option_->rect.height() / 2.0);
    if (is(QStyle::State_On)) rounded({box.center() - QPointF(3, 3), QSizeF(6, 6)}, 3, Qt::white);
}

void ControlPainter::chevron(const QRectF& box, Qt::ArrowType direction, bool is_enabled) {
    const double sign = direction == Qt::UpArrow || direction == Qt::LeftArrow ? -1 : 1;
    const bool is_sideways = direction == Qt::LeftArrow || direction == Qt::RightArrow;
    QPolygonF points;
    for (const QPointF point : {QPointF(-3.2, -1.6), QPointF(0, 1.6), QPointF(3.2, -1.6)})
        points << box.center() + sign * (is_sideways ? point.transposed() : point);
    painter_->setPen(stroke(ink(is_enabled && is(QStyle::State_Enabled) ? 0.7 : 0.25), 1.4));
    painter_->drawPolyline(points);
}

void ControlPainter::slider(const QRect& groove, const QRect& handle, Qt::Orientation orientation,
                            bool fills_from_end) {
    const QPointF knob = QRectF(handle).center();
    const auto track = [&](QPointF from, QPointF to, const QColor& shade) {
        painter_->setPen(stroke(shade, 4));
        painter_->drawLine(from, to);
    };
    const bool is_level = orientation == Qt::Horizontal;
    const QPointF start = is_level ? QPointF(groove.left() + 2, knob.y()) : QPointF(knob.x(), groove.top() + 2);
    const QPointF end = is_level ? QPointF(groove.right() - 1, knob.y()) : QPointF(knob.x(), groove.bottom() - 1);
    track(start, end, ink(0.18));
    track(fills_from_end ? end : start, knob, accent());
    const QColor face = is(QStyle::State_Enabled) ? lively(colour(QPalette::Link)) : accent();
    rounded({knob - QPointF(7, 7), QSizeF(14, 14)}, 7, face, has_keyboard() ? ink() : colour(QPalette::Window));
}

void ControlPainter::scroll_handle(const QRect& handle) {
    rounded(handle.adjusted(2, 2, -2, -2), 3, ink(is(QStyle::State_Sunken) ? 0.55 : is_pointed_at() ? 0.42 : 0.24));
}

void ControlPainter::focus_ring() {
    if (!has_keyboard()) return;
    painter_->setPen(stroke(colour(QPalette::Link), 1.5));
    painter_->setBrush(Qt::NoBrush);
    painter_->drawRoundedRect(QRectF(option_->rect).adjusted(0.75, 0.75, -0.75, -0.75), space::corner, space::corner);
}

void ControlPainter::outline() {
    rounded(option_->rect, 0, Qt::transparent, colour_of(Tint::line));
}

}  // namespace passlens
