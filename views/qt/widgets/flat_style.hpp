#pragma once

#include <QProxyStyle>

namespace passlens {

/// Draws every standard control flat, from the palette and design.hpp. Fusion lays out what is inside them.
/// A push button that is the default, or has the property "primary", takes the accent. A tool button with the property
/// "tab" is drawn as one. A plain frame of the shape StyledPanel is a card.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override;
    QRect subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override;

private:
    void draw_push_button(QStyleOptionButton button, QPainter* painter, const QWidget* widget) const;
    void draw_tool_button(QStyleOptionToolButton button, QPainter* painter, const QWidget* widget) const;
    void draw_menu_item(QStyleOptionMenuItem item, QPainter* painter, const QWidget* widget) const;
};

}  // namespace passlens
