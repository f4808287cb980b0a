#pragma once

#include <QMenuBar>

namespace passlens {

/// Shows every key of these menus, and what the mouse does, by group.
void show_keys(const QMenuBar& menus);

}  // namespace passlens
