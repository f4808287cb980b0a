#pragma once

#include <QMainWindow>

#include "system/file_io.hpp"

// What the window remembers from one start to the next.
namespace passlens {

void remember_file(const fs::path& path);
/// The newest first.
QStringList recent_files();

/// The size that a window has at first.
void fit_to_screen(QWidget& window);
void remember_layout(const QMainWindow& window);
void restore_layout(QMainWindow& window);

void toggle_theme();
void restore_theme();

}  // namespace passlens
