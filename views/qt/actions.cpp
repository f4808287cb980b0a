#include "qt/actions.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QMessageBox>

#include "explain/overlay.hpp"
#include "explain/report_page.hpp"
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

void save_report(MainWindow& window) {
    const Diagnosis& diagnosis = window.session().diagnosis();
    if (!diagnosis.check)
        return Q_EMIT window.session().problem("There are no findings yet. Open a kernel, and let its check finish.");
    window.files().ask_to_write(
        "Save the findings", "-findings.html", "Web pages (*.html)",
        [diagnosis, order = window.session().order()](const fs::path& path) {
            write_file(path, report_page(diagnosis.kernel->job, *diagnosis.check, order, diagnosis.story.get()));
            return "";
        });
}

void save_schedule(MainWindow& window) {
    const auto story = window.session().diagnosis().story;
    if (!story)
        return Q_EMIT window.session().problem("There is no playback yet. Open a kernel, and let its replay finish.");
    window.files().ask_to_write("Save the playback", "-playback.gif", "Animations (*.gif *.mp4 *.avi *.mkv)",
                                [story](const fs::path& path) {
                                    save_playback(story, path);
                                    return "";
                                });
}

bool in_playback(MainWindow& window) {
    return window.viewer().view().arrangement == Arrangement::playback;
}

/// Moves through the passes or, in the playback, through its steps.
void move_by(MainWindow& window, int steps) {
    if (in_playback(window))
        window.replay_bar().step(steps);
    else
        window.session().show_frame(window.session().frame() + steps);
}

void arrange(MainWindow& window, Baseline baseline, Arrangement arrangement) {
    window.viewer().change([&](View& view) {
        view.baseline = baseline;
        view.arrangement = arrangement;
    });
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
    {"&File", "&New kernel", "Ctrl+N", [](MainWindow& w) { w.files().new_kernel(); }},
    {"&File", "&Open…", "Ctrl+O", [](MainWindow& w) { w.files().ask_to_open(); }},
    {"&File", "&Save project", "Ctrl+S", [](MainWindow& w) { w.files().save(); }},
    {"&File", "Save project &as…", "Ctrl+Shift+S", [](MainWindow& w) { w.files().ask_to_save_as(); }},
    {"&File", "Save &result…", "Ctrl+E", [](MainWindow& w) { w.files().ask_to_save_result(); }},
    {"&File", "Save &findings…", "", save_report},
    {"&File", "Save play&back…", "", save_schedule},
    {"&File", nullptr},
    {"&File", "Re&load", "F5", [](MainWindow& w) { w.files().reload_image(); w.files().reload_kernel(); }},
    {"&File", "&Close kernel", "Ctrl+W", [](MainWindow& w) { w.files().close_kernel(); }},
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
    {"&View", "&Pin the result", "Ctrl+P", [](MainWindow& w) { w.viewer().pin(); }},
    {"&View", "First &wrong pixel", "W", [](MainWindow& w) { w.viewer().go_to_first_wrong_pixel(); }},
    {"&View", "Work-&groups on or off", "G", [](MainWindow& w) { w.viewer().change([](View& v) { v.shows_groups = !v.shows_groups; }); }},
    {"&View", "Marks on one pane or &all", "M", [](MainWindow& w) { w.viewer().change([](View& v) { v.marks_everywhere = !v.marks_everywhere; }); }},
    {"&Run", "&Play or pause", "Space", [](MainWindow& w) { in_playback(w) ? w.replay_bar().toggle_playing() : w.filmstrip().toggle_playing(); }},
    {"&Run", "&Next pass", "]", [](MainWindow& w) { move_by(w, 1); }},
    {"&Run", "P&revious pass", "[", [](MainWindow& w) { move_by(w, -1); }},
    {"&Run", "&Input", "Home", [](MainWindow& w) { move_by(w, -INT_MAX / 2); }},
    {"&Run", "&Last pass", "End", [](MainWindow& w) { move_by(w, INT_MAX / 2); }},
    {"&Run", nullptr},
    {"&Run", "&Stop", "Ctrl+.", [](MainWindow& w) { w.session().stop(); }},
    {"&Help", "&Keys", "?", list_keys},
};

constexpr Action layouts[] = {
    {"&View", "&Tune", "Ctrl+1", [](MainWindow& w) { arrange(w, Baseline::input, Arrangement::side_by_side); }},
    {"&View", "&Compare", "Ctrl+2", [](MainWindow& w) { arrange(w, Baseline::reference, Arrangement::with_difference); }},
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
