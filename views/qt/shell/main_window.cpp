#include "shell/main_window.hpp"

#include <QCloseEvent>
#include <QScreen>

#include "documents/file_bar.hpp"
#include "lessons/lesson_file.hpp"
#include "recordings/run_window.hpp"
#include "shell/actions.hpp"
#include "shell/look_bar.hpp"
#include "shell/run_bar.hpp"
#include "shell/status_line.hpp"
#include "widgets/banner.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

struct BerthLayout {
    Workspace::Berth berth;
    Qt::DockWidgetArea area;
    QSize size;  ///< A side of 0 is left to Qt.
};

constexpr BerthLayout berth_layouts[] = {
    {Workspace::Berth::left, Qt::LeftDockWidgetArea, {300, 0}},
    {Workspace::Berth::bottom, Qt::BottomDockWidgetArea, {0, 270}},
    {Workspace::Berth::right, Qt::RightDockWidgetArea, {370, 500}},
    {Workspace::Berth::lower_right, Qt::RightDockWidgetArea, {0, 400}},
};

}  // namespace

MainWindow::MainWindow(std::string device, size_t memory_budget)
    : session_(std::move(device), memory_budget),
      viewer_(session_),
      files_(session_, *this),
      follower_(session_, files_),
      video_(viewer_),
      canvas_(new CanvasWidget(viewer_)),
      filmstrip_(new Filmstrip(session_)),
      tune_(viewer_, *canvas_),
      debugger_(viewer_),
      learn_(viewer_, files_) {
    add_centre();
    add_docks();
    debugger_.set_in_use(false);
    connect(&session_, &Session::document_changed, this, &MainWindow::choose_workspace);
    const auto show_exhibit = [this](Exhibit exhibit) {
        for (Workspace* workspace : workspaces_) workspace->show_exhibit(exhibit, lessons().classroom().listings());
    };
    connect(&lessons(), &LessonPanel::moved, this, show_exhibit, Qt::QueuedConnection);
    auto* status = new StatusLine(session_);
    setStatusBar(status);
    auto* bar = new RunBar(session_);
    addToolBar(bar);
    addToolBarBreak();
    addToolBar(new LookBar(viewer_));
    add_actions(*this, *bar);
    connect(canvas_, &CanvasWidget::pointed_at, status, &StatusLine::show_pixel);
    connect(&session_, &Session::document_changed, this, &MainWindow::show_title);
    connect(&files_, &Files::changed, this, &MainWindow::show_title);
    connect(&files_, &Files::program_opened, this, [this](const fs::path& path) { run_window().open(path); });
    setAcceptDrops(true);
    canvas_->setFocus();
    resize(QSize(1600, 960).boundedTo(screen()->availableSize()));
}

/// The panels refer to the session, which as a member would go before them.
MainWindow::~MainWindow() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

RunWindow& MainWindow::run_window() {
    if (!run_window_)
        run_window_ = std::make_unique<RunWindow>([this](const fs::path& path) {
            show();
            activateWindow();
            files_.open(path);
        });
    run_window_->show();
    run_window_->activateWindow();
    return *run_window_;
}

void MainWindow::add_centre() {
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    const auto add_bars = [&](Workspace::Level level) {
        for (const Workspace* workspace : workspaces_)
            for (const Workspace::Bar& bar : workspace->bars())
                if (bar.level == level) layout->addWidget(bar.widget);
    };
    add_bars(Workspace::Level::top);
    layout->addWidget(new Banner(session_));
    layout->addWidget(new FileBar(files_));
    layout->addWidget(canvas_, 1);
    add_bars(Workspace::Level::under_pictures);
    layout->addWidget(filmstrip_);
    add_bars(Workspace::Level::bottom);
    connect(&viewer_, &Viewer::changed, filmstrip_,
            [this] { filmstrip_->setVisible(viewer_.view().arrangement != Arrangement::playback); });
}

void MainWindow::add_docks() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    std::vector<std::pair<QDockWidget*, QSize>> sizes;
    for (const BerthLayout& each : berth_layouts) {
        std::multimap<int, QDockWidget*> tabs;
        for (const Workspace* workspace : workspaces_)
            for (const Workspace::Dock& dock : workspace->docks())
                if (dock.berth == each.berth) tabs.emplace(dock.tab, dock.widget);
        QDockWidget* first = tabs.begin()->second;
        for (const auto& [tab, dock] : tabs) {
            addDockWidget(each.area, dock);
            if (dock != first) tabifyDockWidget(first, dock);
        }
        first->raise();
        sizes.emplace_back(first, each.size);
    }
    // Last, since Qt forgets these whenever a dock is added.
    for (const auto& [dock, size] : sizes) {
        if (size.width() > 0) resizeDocks({dock}, {size.width()}, Qt::Horizontal);
        if (size.height() > 0) resizeDocks({dock}, {size.height()}, Qt::Vertical);
    }
}

void MainWindow::choose_workspace() {
    Workspace* wanted = session_.project().kernel ? static_cast<Workspace*>(&debugger_) : &tune_;
    if (std::exchange(in_use_, wanted) == wanted) return;
    debugger_.set_in_use(wanted == &debugger_);
    tune_.set_in_use(wanted == &tune_);
    // Qt makes the tabs only once it has laid the panels out.
    QMetaObject::invokeMethod(
        this, [this] { in_use_->raise(); }, Qt::QueuedConnection);
}

void MainWindow::show_title() {
    const std::string& image = session_.project().image;
    const fs::path shown =
        !files_.project_path().empty() ? files_.project_path() : fs::path(image.empty() ? "pasted image" : image);
    setWindowTitle(qt(shown.filename().string()).replace("[*]", "[*][*]") + "[*] – passlens");
    setWindowModified(files_.has_unsaved_changes());
}

void MainWindow::show_with_picture() {
    QTimer deadline;
    deadline.setSingleShot(true);
    deadline.start(200);
    while (deadline.isActive() && !session_.is_current() && session_.diagnosis().jobs == 0)
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    show();
    (in_use_ ? *in_use_ : tune_).raise();
}

bool MainWindow::is_at_rest() const {
    return !files_.is_busy() && session_.is_settled() && filmstrip_->is_complete() &&
           std::ranges::all_of(workspaces_, &Workspace::is_at_rest);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (may_close_ || !files_.has_unsaved_changes()) return;
    event->ignore();
    files_.after_settling_changes([this] {
        may_close_ = true;
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (Files::can_take(*event->mimeData())) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Always a copy: after a move, a file manager would delete the original.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const QList<QUrl> urls = event->mimeData()->urls();
    if (const fs::path path = urls.value(0).toLocalFile().toStdString(); is_course(path)) return lessons().open(path);
    files_.take(*event->mimeData());
}

}  // namespace passlens
