#include "widgets/preferences.hpp"

#include <QScreen>
#include <QSettings>
#include <QStyle>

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

void fit_to_screen(QWidget& window) {
    // A frame is not yet known, and must fit too.
    const QSize frame(0, window.style()->pixelMetric(QStyle::PM_TitleBarHeight) * 3 / 2);
    window.resize(QSize(1760, 1000).boundedTo(window.screen()->availableSize() - frame));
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
