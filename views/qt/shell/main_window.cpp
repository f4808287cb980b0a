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
#include "widgets/theme.hpp"

namespace passlens {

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
      learn_(viewer_, files_),
      floor_(new Floor(framed_pictures(), filmstrip_, workspaces_)) {
    setCentralWidget(floor_);
    connect(&viewer_, &Viewer::changed, filmstrip_,
            [this] { filmstrip_->setVisible(viewer_.view().arrangement != Arrangement::playback); });
    connect(&session_, &Session::document_changed, this, &MainWindow::follow_document);
    const auto show_exhibit = [this](Exhibit exhibit) {
        set_mode(Mode::learn);
        floor_->show_exhibit(exhibit);
        for (Workspace* workspace : workspaces_) workspace->show_listings(exhibit, lessons().classroom().listings());
    };
    connect(&lessons(), &LessonPanel::moved, this, show_exhibit, Qt::QueuedConnection);
    auto* status = new StatusLine(session_);
    setStatusBar(status);
    auto* bar = new RunBar(session_);
    addToolBar(bar);
    new LookBar(viewer_, *canvas_);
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

QWidget* MainWindow::framed_pictures() {
    auto* frame = new QWidget;
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new Banner(session_));
    layout->addWidget(new FileBar(files_));
    layout->addWidget(canvas_, 1);
    return frame;
}

void MainWindow::set_mode(Mode mode) {
    if (std::exchange(mode_, mode) != mode) apply_accent(mode);
    floor_->arrange(mode, session_.project().kernel ? Workspace::Subject::kernel : Workspace::Subject::filter);
}

void MainWindow::follow_document() {
    const Mode wanted = session_.is_posed() ? Mode::learn : session_.project().kernel ? Mode::debug : Mode::tune;
    set_mode(std::exchange(documents_mode_, wanted) == wanted ? mode_ : wanted);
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
}

bool MainWindow::is_at_rest() const {
    return !files_.is_busy() && session_.is_settled() && viewer_.is_at_rest() && filmstrip_->is_complete() &&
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
