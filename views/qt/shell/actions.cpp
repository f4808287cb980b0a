#include "shell/actions.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>

#include "shell/main_window.hpp"
#include "documents/outputs.hpp"
#include "widgets/preferences.hpp"
#include "widgets/qt_image.hpp"

namespace passlens {
namespace {

struct Action {
    const char* menu;
    const char* text;  ///< Null for a separator.
    const char* keys = "";
    void (*run)(MainWindow&) = nullptr;
};

void copy_frame(MainWindow& window) {
    const Session& session = window.session();
    if (session.is_current() && !session.results().pixels.empty())
        QApplication::clipboard()->setImage(to_qimage(session.document().output(session.results().pixels).pixels));
}

void paste(MainWindow& window) {
    if (const QMimeData* data = QApplication::clipboard()->mimeData()) window.files().take(*data);
}

bool in_playback(MainWindow& window) {
    return window.viewer().is_in_slow_motion();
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

void expose(MainWindow& window, double stops) {
    window.viewer().change(
        [&](View& view) { view.look.exposure = std::clamp(view.look.exposure + stops, -20.0, 20.0); });
}

void go_to_pixel(MainWindow& window) {
    const QString text = QInputDialog::getText(&window, "Go to a pixel", "x, y:");
    const auto numbers = QRegularExpression(R"(^[\s(]*(\d{1,9})[\s,;]+(\d{1,9})[\s)]*$)").match(text);
    const cv::Point pixel(numbers.captured(1).toInt(), numbers.captured(2).toInt());
    if (numbers.hasMatch() && cv::Rect({}, window.session().results().pixels.size()).contains(pixel))
        return window.viewer().go_to(pixel);
    if (!text.isEmpty())
        Q_EMIT window.session().problem("\"" + text + "\" is no pixel of this picture. Type x and y, as in 12, 34.");
}

void save_step(MainWindow& window) {
    const Board& board = window.canvas().board();
    const cv::Rect visible = board.camera().visible_pixels();
    window.lessons().save_step(visible == board.image() ? std::nullopt : std::optional(visible));
}

void add_file_menus(MainWindow& window) {
    auto* file = window.menuBar()->findChild<QMenu*>("&File");
    auto* recent = new QMenu("Open recen&t", file);
    file->insertMenu(window.findChild<QAction*>("Open camera…"), recent);
    QObject::connect(recent, &QMenu::aboutToShow, recent, [&window, recent] {
        recent->clear();
        for (const QString& path : recent_files())
            recent->addAction(QString(path).replace("&", "&&"), &window,
                              [&window, path] { window.files().open(path.toStdString()); });
    });
    recent->setObjectName("recent files");
    auto* code = new QMenu("E&xport as code", file);
    file->insertMenu(window.findChild<QAction*>("Save findings…"), code);
    for (int index = 0; const char* title : {"OpenCL…", "CUDA…", "OpenACC…", "OpenCV…"})
        code->addAction(title, &window,
                        [&window, target = static_cast<ExportTarget>(index++)] { save_export(window.files(), target); })
            ->setObjectName(title);
}

void list_keys(MainWindow& window) {
    QString rows =
        "<tr><td><b>Drag</b></td><td>Pan</td></tr><tr><td><b>Wheel</b></td><td>Zoom at the cursor</td></tr>"
        "<tr><td><b>Right drag</b></td><td>Mark a region</td></tr><tr><td><b>Hold Shift</b></td><td>Show the other "
        "picture</td></tr>"
        "<tr><td><b>Arrows</b></td><td>Move the picked pixel</td></tr>";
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
    {"&File", "Open ca&mera…", "", [](MainWindow& w) { w.files().ask_for_camera(); }},
    {"&File", "&Save project", "Ctrl+S", [](MainWindow& w) { w.files().save(); }},
    {"&File", "Save project &as…", "Ctrl+Shift+S", [](MainWindow& w) { w.files().ask_to_save_as(); }},
    {"&File", "Save &result…", "Ctrl+E", [](MainWindow& w) { w.files().ask_to_save_result(); }},
    {"&File", "Save filtered &video…", "", [](MainWindow& w) { w.files().ask_to_save_video(); }},
    {"&File", "Save this frame…", "", [](MainWindow& w) { save_frame(w.files()); }},
    {"&File", "Save all frames…", "", [](MainWindow& w) { save_all_frames(w.files()); }},
    {"&File", "Save contact sheet…", "", [](MainWindow& w) { save_contact_sheet(w.files()); }},
    {"&File", "Save animation…", "", [](MainWindow& w) { save_animation(w.files()); }},
    {"&File", "Save &findings…", "", [](MainWindow& w) { save_report(w.files()); }},
    {"&File", "Save play&back…", "", [](MainWindow& w) { save_schedule(w.files()); }},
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
    {"&View", "&Brighter", "E", [](MainWindow& w) { expose(w, 0.5); }},
    {"&View", "&Darker", "Shift+E", [](MainWindow& w) { expose(w, -0.5); }},
    {"&View", "&Normalise the display", "N", [](MainWindow& w) { w.viewer().normalise(); }},
    {"&View", "&Reset the display", "R", [](MainWindow& w) { w.viewer().change([](View& v) { v.look = {.light = v.look.light}; }); }},
    {"&View", "&Light or dark", "", [](MainWindow& w) { toggle_theme(); Q_EMIT w.session().document_changed(); Q_EMIT w.session().results_changed(); }},
    {"&View", nullptr},
    {"&View", "Go to a pixel…", "Ctrl+G", go_to_pixel},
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
    {"&Run", "Pause or resume the &video", "V", [](MainWindow& w) { w.video().toggle_playing(); }},
    {"&Run", "&Stop", "Ctrl+.", [](MainWindow& w) { w.session().stop(); }},
    {"&Lessons", "&Built-in lessons", "Ctrl+L", [](MainWindow& w) { w.lessons().open_built_in(); }},
    {"&Lessons", "&Open a folder of lessons…", "", [](MainWindow& w) { w.lessons().open(QFileDialog::getExistingDirectory(&w).toStdString()); }},
    {"&Lessons", "&Save as a step…", "", save_step},
    {"&Lessons", nullptr},
    {"&Lessons", "Show the answer, or go o&n", "F8", [](MainWindow& w) { w.lessons().next(); }},
    {"&Lessons", "Go bac&k", "F7", [](MainWindow& w) { w.lessons().previous(); }},
    {"&Lessons", "&Reset the step", "F9", [](MainWindow& w) { w.lessons().reset(); }},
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
    add_file_menus(window);
    auto* group = new QActionGroup(&window);
    for (const Action& entry : layouts) {
        QAction* action = group->addAction(add(window, entry));
        action->setCheckable(true);
        action->setChecked(true);
    }
    bar.insertActions(bar.actions().first(), group->actions());
    QObject::connect(&window.viewer(), &Viewer::changed, group, [&window, group] {
        group->actions()[window.viewer().view().baseline == Baseline::reference ? 1 : 0]->setChecked(true);
    });

    const auto follow_history = [&window] {
        window.findChild<QAction*>("Undo")->setEnabled(window.session().history().can_undo());
        window.findChild<QAction*>("Redo")->setEnabled(window.session().history().can_redo());
    };
    QObject::connect(&window.session(), &Session::document_changed, &window, follow_history);
}

}  // namespace passlens
