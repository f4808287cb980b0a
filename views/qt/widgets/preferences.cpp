#include "widgets/preferences.hpp"

#include <QSettings>

#include "widgets/qt_text.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

constexpr int most_recent_files = 10;

}  // namespace

void remember_file(const fs::path& path) {
    QStringList files = recent_files();
    files.prepend(qt(resolved_path(path).string()));
    files.removeDuplicates();
    QSettings().setValue("recent", files.mid(0, most_recent_files));
}

QStringList recent_files() {
    return QSettings().value("recent").toStringList();
}

void remember_layout(const QMainWindow& window) {
    QSettings().setValue("geometry", window.saveGeometry());
}

void restore_layout(QMainWindow& window) {
    window.restoreGeometry(QSettings().value("geometry").toByteArray());
}

void toggle_theme() {
    apply_theme(!is_dark());
    QSettings().setValue("dark", is_dark());
}

void restore_theme() {
    apply_theme(QSettings().value("dark", true).toBool());
}

}  // namespace passlens
