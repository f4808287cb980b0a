#include "shell/actions.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>

#include "documents/outputs.hpp"
#include "recordings/run_window.hpp"
#include "shell/main_window.hpp"
#include "widgets/preferences.hpp"
#include "widgets/qt_image.hpp"

namespace passlens {
namespace {

enum class Menu { file, edit, view, run, lessons, help };
constexpr std::array menu_titles{"&File", "&Edit", "&View", "&Run", "&Lessons", "&Help"};

struct Action {
    Menu menu;
    const char* text = nullptr;  ///< Null for a separator.
    const char* keys = "";
    void (*run)(MainWindow&) = nullptr;
    bool (*applies)(MainWindow&) = nullptr;       ///< Asked after each edit. Null means always.
    void (*fill)(MainWindow&, QMenu&) = nullptr;  ///< For a submenu, in place of `run`.
};

using Menus = std::array<QMenu*, menu_titles.size()>;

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
        window.debugger().step(steps);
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

void fill_recent_files(MainWindow& window, QMenu& recent) {
    recent.setObjectName("recent files");
    QObject::connect(&recent, &QMenu::aboutToShow, &recent, [&window, &recent] {
        recent.clear();
        for (const QString& path : recent_files())
            recent.addAction(QString(path).replace("&", "&&"), &window,
                             [&window, path] { window.files().open(path.toStdString()); });
    });
}

void fill_exports(MainWindow& window, QMenu& code) {
    for (int index = 0; const char* title : {"OpenCL…", "CUDA…", "OpenACC…", "OpenCV…"})
        code.addAction(title, &window,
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
    {Menu::file, "&New kernel", "Ctrl+N", [](MainWindow& w) { w.files().new_kernel(); }},
    {Menu::file, "&Open…", "Ctrl+O", [](MainWindow& w) { w.files().ask_to_open(); }},
    {.menu = Menu::file, .text = "Open recen&t", .fill = fill_recent_files},
    {Menu::file, "Open ca&mera…", "", [](MainWindow& w) { w.files().ask_for_camera(); }},
    {Menu::file, "Run a pro&gram…", "Ctrl+R", [](MainWindow& w) { w.run_window().offer({}); }},
    {Menu::file, "&Save project", "Ctrl+S", [](MainWindow& w) { w.files().save(); }},
    {Menu::file, "Save project &as…", "Ctrl+Shift+S", [](MainWindow& w) { w.files().ask_to_save_as(); }},
    {Menu::file, "Save &result…", "Ctrl+E", [](MainWindow& w) { w.files().ask_to_save_result(); }},
    {Menu::file, "Save filtered &video…", "", [](MainWindow& w) { w.files().ask_to_save_video(); }},
    {Menu::file, "Save this frame…", "", [](MainWindow& w) { save_frame(w.files()); }},
    {Menu::file, "Save all frames…", "", [](MainWindow& w) { save_all_frames(w.files()); }},
    {Menu::file, "Save contact sheet…", "", [](MainWindow& w) { save_contact_sheet(w.files()); }},
    {Menu::file, "Save animation…", "", [](MainWindow& w) { save_animation(w.files()); }},
    {.menu = Menu::file, .text = "E&xport as code", .fill = fill_exports},
    {Menu::file, "Save &findings…", "", [](MainWindow& w) { save_report(w.files()); }},
    {Menu::file, "Save play&back…", "", [](MainWindow& w) { save_schedule(w.files()); }},
    {Menu::file},
    {Menu::file, "Re&load", "F5", [](MainWindow& w) { w.files().reload_image(); w.files().reload_kernel(); }},
    {Menu::file, "&Close kernel", "Ctrl+W", [](MainWindow& w) { w.files().close_kernel(); }},
    {Menu::file, "&Quit", "Ctrl+Q", [](MainWindow& w) { w.close(); }},
    {Menu::edit, "&Undo", "Ctrl+Z", [](MainWindow& w) { w.session().undo(); }, [](MainWindow& w) { return w.session().can_undo(); }},
    {Menu::edit, "&Redo", "Ctrl+Shift+Z; Ctrl+Y", [](MainWindow& w) { w.session().redo(); }, [](MainWindow& w) { return w.session().can_redo(); }},
    {Menu::edit},
    {Menu::edit, "&Copy frame", "Ctrl+C", copy_frame},
    {Menu::edit, "&Paste image or mask", "Ctrl+V", paste},
    {Menu::view, "&Fit", "F", [](MainWindow& w) { w.canvas().fit(); }},
    {Menu::view, "&Actual size", "Ctrl+0", [](MainWindow& w) { w.canvas().zoom_to_actual_size(); }},
    {Menu::view, "Zoom &in", "Ctrl++; Ctrl+=", [](MainWindow& w) { w.canvas().zoom_by(2); }},
    {Menu::view, "Zoom &out", "Ctrl+-", [](MainWindow& w) { w.canvas().zoom_by(0.5); }},
    {Menu::view},
    {Menu::view, "&Brighter", "E", [](MainWindow& w) { expose(w, 0.5); }},
    {Menu::view, "&Darker", "Shift+E", [](MainWindow& w) { expose(w, -0.5); }},
    {Menu::view, "&Normalise the display", "N", [](MainWindow& w) { w.viewer().normalise(); }},
    {Menu::view, "&Reset the display", "R", [](MainWindow& w) { w.viewer().change([](View& v) { v.look = {.light = v.look.light}; }); }},
    {Menu::view, "&Light or dark", "", [](MainWindow& w) { toggle_theme(); Q_EMIT w.session().document_changed(); Q_EMIT w.session().results_changed(); }},
    {Menu::view},
    {Menu::view, "Go to a pixel…", "Ctrl+G", go_to_pixel},
    {Menu::view, "&Pin the result", "Ctrl+P", [](MainWindow& w) { w.viewer().pin(); }},
    {Menu::view, "First &wrong pixel", "W", [](MainWindow& w) { w.viewer().go_to_first_wrong_pixel(); }},
    {Menu::view, "Work-&groups on or off", "G", [](MainWindow& w) { w.viewer().change([](View& v) { v.shows_groups = !v.shows_groups; }); }},
    {Menu::view, "Marks on one pane or &all", "M", [](MainWindow& w) { w.viewer().change([](View& v) { v.marks_everywhere = !v.marks_everywhere; }); }},
    {Menu::run, "&Play or pause", "Space", [](MainWindow& w) { in_playback(w) ? w.debugger().toggle_playing() : w.filmstrip().toggle_playing(); }},
    {Menu::run, "&Next pass", "]", [](MainWindow& w) { move_by(w, 1); }},
    {Menu::run, "P&revious pass", "[", [](MainWindow& w) { move_by(w, -1); }},
    {Menu::run, "&Input", "Home", [](MainWindow& w) { move_by(w, -INT_MAX / 2); }},
    {Menu::run, "&Last pass", "End", [](MainWindow& w) { move_by(w, INT_MAX / 2); }},
    {Menu::run},
    {Menu::run, "Pause or resume the &video", "V", [](MainWindow& w) { w.video().toggle_playing(); }},
    {Menu::run, "&Stop", "Ctrl+.", [](MainWindow& w) { w.session().stop(); }},
    {Menu::lessons, "&Built-in lessons", "Ctrl+L", [](MainWindow& w) { w.lessons().open_built_in(); }},
    {Menu::lessons, "&Open a folder of lessons…", "", [](MainWindow& w) { w.lessons().open(QFileDialog::getExistingDirectory(&w).toStdString()); }},
    {Menu::lessons, "&Save as a step…", "", save_step},
    {Menu::lessons},
    {Menu::lessons, "Show the answer, or go o&n", "F8", [](MainWindow& w) { w.lessons().next(); }},
    {Menu::lessons, "Go bac&k", "F7", [](MainWindow& w) { w.lessons().previous(); }},
    {Menu::lessons, "&Reset the step", "F9", [](MainWindow& w) { w.lessons().reset(); }},
    {Menu::help, "&Keys", "?", list_keys},
};

constexpr Action layouts[] = {
    {Menu::view, "&Tune", "Ctrl+1", [](MainWindow& w) { arrange(w, Baseline::input, Arrangement::side_by_side); }},
    {Menu::view, "&Compare", "Ctrl+2", [](MainWindow& w) { arrange(w, Baseline::reference, Arrangement::with_difference); }},
};
// clang-format on

QAction* add(MainWindow& window, const Menus& menus, const Action& entry) {
    QMenu* menu = menus[static_cast<size_t>(entry.menu)];
    if (!entry.text) return menu->addSeparator();
    if (entry.fill) {
        QMenu* submenu = menu->addMenu(entry.text);
        entry.fill(window, *submenu);
        return submenu->menuAction();
    }
    QAction* action = menu->addAction(entry.text, &window, [&window, run = entry.run] { run(window); });
    action->setObjectName(action->iconText());
    action->setShortcuts(QKeySequence::listFromString(entry.keys));
    window.addAction(action);
    if (entry.applies)
        QObject::connect(&window.session(), &Session::document_changed, action,
                         [&window, action, applies = entry.applies] { action->setEnabled(applies(window)); });
    return action;
}

}  // namespace

void add_actions(MainWindow& window, QToolBar& bar) {
    Menus menus{};
    std::ranges::transform(menu_titles, menus.begin(),
                           [&](const char* title) { return window.menuBar()->addMenu(title); });
    for (const Action& entry : actions) add(window, menus, entry);
    auto* group = new QActionGroup(&window);
    for (const Action& entry : layouts) {
        QAction* action = group->addAction(add(window, menus, entry));
        action->setCheckable(true);
        action->setChecked(true);
    }
    bar.insertActions(bar.actions().first(), group->actions());
    QObject::connect(&window.viewer(), &Viewer::changed, group, [&window, group] {
        group->actions()[window.viewer().view().baseline == Baseline::reference ? 1 : 0]->setChecked(true);
    });
}

}  // namespace passlens
