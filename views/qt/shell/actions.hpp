#pragma once

class QMenuBar;

namespace passlens {

class MainWindow;

/// Fills the menus, and keeps each action enabled and checked as fits what the window shows.
void add_actions(MainWindow& window, QMenuBar& menus);

}  // namespace passlens
