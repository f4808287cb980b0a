#include "qt/main_window.hpp"

#include <QCloseEvent>
#include <QDockWidget>

#include "qt/actions.hpp"
#include "qt/banner.hpp"
#include "qt/run_bar.hpp"
#include "qt/stage_list.hpp"
#include "qt/stage_panel.hpp"
#include "qt/status_line.hpp"

namespace passlens {

MainWindow::MainWindow(std::string device) : session_(std::move(device)), files_(session_, *this) {
    add_centre();
    add_filter_dock();
    auto* status = new StatusLine(session_);
    setStatusBar(status);
    auto* bar = new RunBar(session_);
    addToolBar(bar);
    add_actions(*this, *bar);
    connect(canvas_, &CanvasWidget::pointed_at, status, &StatusLine::show_pixel);
    connect(&session_, &Session::document_changed, this, &MainWindow::show_title);
    connect(&files_, &Files::changed, this, &MainWindow::show_title);
    setAcceptDrops(true);
    canvas_->setFocus();
    resize(1400, 800);
}

/// The panels refer to the session, which as a member would go before them.
MainWindow::~MainWindow() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::add_centre() {
    canvas_ = new CanvasWidget(session_);
    filmstrip_ = new Filmstrip(session_);
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new Banner(session_));
    layout->addWidget(canvas_, 1);
    layout->addWidget(filmstrip_);
}

void MainWindow::add_filter_dock() {
    auto* dock = named(new QDockWidget("Filter"), "filter");
    dock->setFeatures(QDockWidget::DockWidgetMovable);
    dock->setWidget(new QWidget);
    auto* layout = new QVBoxLayout(dock->widget());
    layout->addWidget(new StageList(session_));
    layout->addWidget(new StagePanel(session_), 1);
    addDockWidget(Qt::LeftDockWidgetArea, dock);
    resizeDocks({dock}, {300}, Qt::Horizontal);
}

void MainWindow::show_title() {
    const std::string& image = session_.project().image;
    const fs::path shown =
        !files_.project_path().empty() ? files_.project_path() : fs::path(image.empty() ? "pasted image" : image);
    setWindowTitle(qt(shown.filename().string()).replace("[*]", "[*][*]") + "[*] – passlens");
    setWindowModified(files_.has_unsaved_changes());
}

bool MainWindow::is_at_rest() const {
    return !files_.is_busy() && session_.is_settled() &&
           (!session_.results().error.empty() || filmstrip_->is_complete());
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
    files_.take(*event->mimeData());
}

}  // namespace passlens
