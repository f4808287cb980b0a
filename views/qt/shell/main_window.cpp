#include "shell/main_window.hpp"

#include <QCloseEvent>
#include <QDockWidget>
#include <QScreen>
#include <QScrollArea>

#include "lessons/lesson_file.hpp"
#include "shell/actions.hpp"
#include "tune/arithmetic_panel.hpp"
#include "widgets/banner.hpp"
#include "documents/file_bar.hpp"
#include "debugger/findings_panel.hpp"
#include "debugger/history_panel.hpp"
#include "debugger/kernel_editor.hpp"
#include "debugger/launch_panel.hpp"
#include "debugger/legend.hpp"
#include "shell/look_bar.hpp"
#include "tune/measure_panel.hpp"
#include "shell/run_bar.hpp"
#include "tune/stage_list.hpp"
#include "tune/stage_panel.hpp"
#include "shell/status_line.hpp"

namespace passlens {
namespace {

QWidget* scrolling(QWidget* panel) {
    auto* area = new QScrollArea;
    area->setWidget(panel);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setMinimumWidth(area->fontMetrics().horizontalAdvance('0') * 38);
    return area;
}

}  // namespace

MainWindow::MainWindow(std::string device, size_t memory_budget)
    : session_(std::move(device), memory_budget),
      viewer_(session_),
      files_(session_, *this),
      follower_(session_, files_),
      video_(viewer_) {
    add_centre();
    add_docks();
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
    setAcceptDrops(true);
    canvas_->setFocus();
    resize(QSize(1600, 960).boundedTo(screen()->availableSize()));
}

/// The panels refer to the session, which as a member would go before them.
MainWindow::~MainWindow() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::add_centre() {
    canvas_ = new CanvasWidget(viewer_);
    replay_bar_ = new ReplayBar(viewer_);
    filmstrip_ = new Filmstrip(session_);
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);

    lessons_ = new LessonPanel(viewer_, files_);
    connect(lessons_, &LessonPanel::moved, this, &MainWindow::show_exhibit, Qt::QueuedConnection);
    layout->addWidget(lessons_);
    layout->addWidget(new Banner(session_));
    layout->addWidget(new FileBar(files_));
    layout->addWidget(canvas_, 1);
    layout->addWidget(new Legend(viewer_));
    layout->addWidget(filmstrip_);
    layout->addWidget(replay_bar_);
    connect(&viewer_, &Viewer::changed, filmstrip_,
            [this] { filmstrip_->setVisible(viewer_.view().arrangement != Arrangement::playback); });
}

QDockWidget* MainWindow::add_dock(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = named(new QDockWidget(title), title + " panel");
    dock->setFeatures(QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::add_docks() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    auto* stages = new QWidget;
    auto* layout = new QVBoxLayout(stages);
    layout->addWidget(new StageList(session_));
    layout->addWidget(new StagePanel(session_), 1);
    QDockWidget* filter = add_dock("Filter", scrolling(stages), Qt::LeftDockWidgetArea);
    launch_ = new LaunchPanel(session_);
    QDockWidget* launch = add_dock("Launch", launch_, Qt::LeftDockWidgetArea);
    QDockWidget* editor = add_dock("Kernel", new KernelEditor(viewer_), Qt::BottomDockWidgetArea);
    QDockWidget* findings = add_dock("Findings", new FindingsPanel(viewer_), Qt::RightDockWidgetArea);
    QDockWidget* history = add_dock("Pixel history", new HistoryPanel(viewer_), Qt::RightDockWidgetArea);
    auto* sums = new ArithmeticPanel(viewer_);
    connect(canvas_, &CanvasWidget::pointed_at, sums, &ArithmeticPanel::point_at);
    analysis_ = new AnalysisPanel(session_);
    QDockWidget* analysis = add_dock("Analysis", scrolling(analysis_), Qt::RightDockWidgetArea);
    QDockWidget* arithmetic = add_dock("Arithmetic", scrolling(sums), Qt::RightDockWidgetArea);
    QDockWidget* measure = add_dock("Measure", scrolling(new MeasurePanel(viewer_)), Qt::RightDockWidgetArea);
    strategies_ = new StrategyPanel(session_);
    QDockWidget* speed = add_dock("Speed", scrolling(strategies_), Qt::RightDockWidgetArea);

    for (QDockWidget* dock : {analysis, arithmetic, measure, speed}) {
        tabifyDockWidget(findings, dock);
        // To Qt, a panel behind another tab is still visible, and these would go on working for nobody.
        connect(dock, &QDockWidget::visibilityChanged, dock->findChild<QScrollArea*>()->widget(), &QWidget::setVisible);
    }
    tabifyDockWidget(filter, launch);
    filter->raise();
    filter_docks_ = {analysis, arithmetic, speed};
    for (QDockWidget* dock : {filter, launch, editor, findings, analysis, arithmetic, measure, speed})
        dock->setTitleBarWidget(new QWidget);
    kernel_docks_ = {findings, launch, editor, history};
    resizeDocks({filter, findings}, {300, 370}, Qt::Horizontal);
    resizeDocks({editor, findings, history}, {270, 500, 400}, Qt::Vertical);
    connect(&session_, &Session::document_changed, this, &MainWindow::show_docks_for_job);
    for (QDockWidget* dock : kernel_docks_) dock->hide();
}

void MainWindow::show_docks_for_job() {
    if (std::exchange(shows_kernel_docks_, session_.has_kernel()) == session_.has_kernel()) return;
    for (QDockWidget* dock : kernel_docks_) dock->setVisible(session_.has_kernel());
    for (QDockWidget* dock : filter_docks_) dock->setVisible(!session_.has_kernel());
    // Qt makes the tabs only once it has laid the panels out.
    QMetaObject::invokeMethod(
        this, [this] { (session_.has_kernel() ? kernel_docks_ : filter_docks_).front()->raise(); },
        Qt::QueuedConnection);
}

void MainWindow::show_exhibit(Exhibit exhibit) {
    constexpr const char* docks[] = {"Filter", "Arithmetic", "Analysis", "Findings", "Launch", "Findings", "Launch"};
    if (auto* dock = findChild<QDockWidget*>(QString("%1 panel").arg(docks[static_cast<size_t>(exhibit)]));
        !dock->isHidden())
        dock->raise();
    launch_->show_listings(lessons_->classroom().listings(), exhibit == Exhibit::host);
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
    while (deadline.isActive() && !session_.is_current() && !session_.has_kernel())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    show();
    (session_.has_kernel() ? kernel_docks_ : filter_docks_).front()->raise();
}

bool MainWindow::is_at_rest() const {
    return !files_.is_busy() && session_.is_settled() && analysis_->is_complete() && strategies_->is_complete() &&
           (!session_.results().error.empty() || session_.is_withheld() || filmstrip_->is_complete());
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
    if (const fs::path path = urls.value(0).toLocalFile().toStdString(); is_course(path)) return lessons_->open(path);
    files_.take(*event->mimeData());
}

}  // namespace passlens
