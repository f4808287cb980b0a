#pragma once

#include <QPainter>
#include <QStyleOption>

namespace passlens {

/// `share` of the way from one colour to the other.
QColor blend(const QColor& from, const QColor& to, double share);
/// The accent as a background, faint enough to read any text on.
QColor accent_wash(const QPalette& palette);

/// The flat shapes of one standard control, in its palette and state.
class ControlPainter {
public:
    ControlPainter(QPainter& painter, const QStyleOption& option);
    ~ControlPainter() { painter_->restore(); }

    void button(bool is_primary);
    /// A button that has no face until it is pointed at or checked.
    void quiet_button();
    void tab(bool is_current);
    void field();
    void card();
    void check_box();
    void radio_button();
    void chevron(const QRectF& box, Qt::ArrowType direction, bool is_enabled = true);
    void slider(const QRect& groove, const QRect& handle, Qt::Orientation orientation, bool fills_from_end);
    void scroll_handle(const QRect& handle);
    void focus_ring();
    void outline();
    void rounded(const QRectF& box, double radius, const QColor& fill, const QColor& edge = Qt::transparent);

private:
    bool is(QStyle::StateFlag flag) const { return option_->state.testFlag(flag); }
    bool is_pointed_at() const { return is(QStyle::State_Enabled) && is(QStyle::State_MouseOver); }
    bool has_keyboard() const { return is(QStyle::State_HasFocus) && is(QStyle::State_KeyboardFocusChange); }
    QColor colour(QPalette::ColorRole role) const { return option_->palette.color(role); }
    /// Nearer the text's colour while it is pointed at or pressed.
    QColor lively(const QColor& resting) const;
    QColor accent() const;
    QRectF indicator(double radius);

    QPainter* painter_;
    const QStyleOption* option_;
};

}  // namespace passlens
