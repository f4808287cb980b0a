#pragma once

#include <QFont>
#include <QIcon>
#include <QWidget>
#include <functional>

// The visual language. Panels take every gap, font, icon and colour from here or from the palette.
namespace passlens {

namespace space {
constexpr int tight = 4;    ///< Within one control or row.
constexpr int usual = 8;    ///< Between controls.
constexpr int margin = 12;  ///< Round a panel, and between its sections.
constexpr int wide = 24;    ///< On pages.
constexpr int corner = 6;   ///< The radius of buttons and cards.
}  // namespace space

enum class Type { caption, body, strong, lead, heading, title, code };
QFont font_of(Type type);

/// By its name among the Material icons, such as "folder_open". It takes the text's colour, at any scale.
QIcon icon_of(const QString& name);

/// For text and lines on the window's own background. Blue and orange can be told apart by the colour-blind.
enum class Tint { quiet, line, card, good, warning, fault, blue, orange };
QColor colour_of(Tint tint);

/// Calls it now, and whenever the theme or the accent changes while `owner` lives.
void follow_theme(QObject* owner, const std::function<void()>& apply);
/// Keeps the widget's text in this tint.
void set_tint(QWidget* widget, Tint tint);

}  // namespace passlens
