#pragma once

#include <QToolButton>
#include <functional>

namespace passlens {

/// A flat button with this icon, or without one with its name on it. The name is its tool tip.
QToolButton* slim_button(const QString& name, const QString& icon, const std::function<void()>& on_click);

/// Controls close together. The first takes the spare room.
QWidget* slim_row(std::initializer_list<QWidget*> widgets);

}  // namespace passlens
