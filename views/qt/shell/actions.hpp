#pragma once

namespace passlens {

class MainWindow;
class TopBar;

/// Fills its menus and buttons, and keeps each action enabled and checked as fits what the window shows.
void add_actions(MainWindow& window, TopBar& bar);

}  // namespace passlens
