#pragma once

#include <QToolBar>

namespace passlens {

class MainWindow;

/// Fills the menus, and puts the choice of panes at the start of the bar.
void add_actions(MainWindow& window, QToolBar& bar);

}  // namespace passlens
