#include "qt/actions.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QMessageBox>

#include "qt/main_window.hpp"
#include "qt/qt_image.hpp"

namespace passlens {
namespace {

struct Action {
    const char* menu;
    const char* text;  ///< Null for a separator.
    const char* keys = "";
    void (*run)(MainWindow&) = nullptr;
};

void copy_frame(MainWindow& window) {
    const cv::Mat& pixels = window.session().results().pixels;
    if (!pixels.empty()) QApplication::clipboard()->setImage(to_qimage(pixels));
}

void paste(MainWindow& window) {
    if (const QMimeData* data = QApplication::clipboard()->mimeData()) window.files().take(*data);
}

void list_keys(MainWindow& window) {
    QString rows = "<tr><td><b>Drag</b></td><td>Pan</td></tr><tr><td><b>Wheel</b></td><td>Zoom at the cursor</td></tr>";
    for (const QAction* action : window.actions())
        if (!action->shortcut().isEmpty())
            rows += QString("<tr><td><b>%1</b>&nbsp;&nbsp;</td><td>%2</td></tr>")
                        .arg(action->shortcut().toString(QKeySequence::NativeText).toHtmlEscaped(), action->iconText());
    QMessageBox::about(&window, "Keys", "<table>" + rows + "</table>");
}

// clang-format off
constexpr Action actions[] = {
    {"&File", "&Open…", "Ctrl+O", [](MainWindow& w) { w.files().ask_to_open(); }},
    {"&File", "&Save project", "Ctrl+S", [](MainWindow& w) { w.files().save(); }},
    {"&File", "Save project &as…", "Ctrl+Shift+S", [](MainWindow& w) { w.files().ask_to_save_as(); }},
    {"&File", "Save &result…", "Ctrl+E", [](MainWindow& w) { w.files().ask_to_save_result(); }},
    {"&File", nullptr},
    {"&File", "&Quit", "Ctrl+Q", [](MainWindow& w) { w.close(); }},
    {"&Edit", "&Undo", "Ctrl+Z", [](MainWindow& w) { w.session().undo(); }},
    {"&Edit", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", [](MainWindow& w) { w.session().redo(); }},
    {"&Edit", nullptr},
    {"&Edit", "&Copy frame", "Ctrl+C", copy_frame},
    {"&Edit", "&Paste image or mask", "Ctrl+V", paste},
    {"&View", "&Fit", "F", [](MainWindow& w) { w.canvas().fit(); }},
    {"&View", "&Actual size", "Ctrl+0", [](MainWindow& w) { w.canvas().zoom_to_actual_size(); }},
    {"&View", "Zoom &in", "Ctrl++; Ctrl+=", [](MainWindow& w) { w.canvas().zoom_by(2); }},
    {"&View", "Zoom &out", "Ctrl+-", [](MainWindow& w) { w.canvas().zoom_by(0.5); }},
    {"&View", nullptr},
    {"&Run", "&Play or pause", "Space", [](MainWindow& w) { w.filmstrip().toggle_playing(); }},
    {"&Run", "&Next pass", "]", [](MainWindow& w) { w.session().show_frame(w.session().frame() + 1); }},
    {"&Run", "P&revious pass", "[", [](MainWindow& w) { w.session().show_frame(w.session().frame() - 1); }},
    {"&Run", "&Input", "Home", [](MainWindow& w) { w.session().show_frame(0); }},
    {"&Run", "&Last pass", "End", [](MainWindow& w) { w.session().show_frame(INT_MAX); }},
    {"&Help", "&Keys", "?", list_keys},
};

constexpr Action layouts[] = {
    {"&View", "&Tune", "Ctrl+1", [](MainWindow& w) { w.canvas().set_panes({PaneKind::input, PaneKind::result}); }},
    {"&View", "&Compare", "Ctrl+2", [](MainWindow& w) {
         w.canvas().set_panes({PaneKind::reference, PaneKind::result, PaneKind::difference}); }},
};
// clang-format on

QAction* add(MainWindow& window, const Action& entry) {
    auto* menu = window.menuBar()->findChild<QMenu*>(entry.menu);
    if (!menu) {
        menu = window.menuBar()->addMenu(entry.menu);
        menu->setObjectName(entry.menu);
    }
    if (!entry.text) return menu->addSeparator();
    QAction* action = menu->addAction(entry.text, &window, [&window, run = entry.run] { run(window); });
    action->setObjectName(action->iconText());
    action->setShortcuts(QKeySequence::listFromString(entry.keys));
    window.addAction(action);
    return action;
}

}  // namespace

void add_actions(MainWindow& window, QToolBar& bar) {
    for (const Action& entry : actions) add(window, entry);
    auto* group = new QActionGroup(&window);
    for (const Action& entry : layouts) {
        QAction* action = group->addAction(add(window, entry));
        action->setCheckable(true);
        action->setChecked(true);
    }
    bar.insertActions(bar.actions().first(), group->actions());

    const auto follow_history = [&window] {
        window.findChild<QAction*>("Undo")->setEnabled(window.session().history().can_undo());
        window.findChild<QAction*>("Redo")->setEnabled(window.session().history().can_redo());
    };
    QObject::connect(&window.session(), &Session::document_changed, &window, follow_history);
}

}  // namespace passlens
