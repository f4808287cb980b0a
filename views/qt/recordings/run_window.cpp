#include "recordings/run_window.hpp"

#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QStatusBar>
#include <QTabWidget>

#include "archive/recording_file.hpp"
#include "documents/name_filters.hpp"
#include "recordings/run_panels.hpp"
#include "recordings/source_view.hpp"
#include "recordings/timeline_view.hpp"
#include "tasks/open.hpp"
#include "widgets/banner.hpp"
#include "widgets/fields.hpp"
#include "widgets/preferences.hpp"
#include "widgets/theme.hpp"

namespace passlens {

RunWindow::RunWindow(std::function<void(const fs::path&)> open_elsewhere, std::optional<Stage> filter)
    : open_elsewhere_(std::move(open_elsewhere)),
      session_(std::move(filter)),
      pages_(new QStackedWidget),
      form_(new ProgramForm([this](const ProgramRequest& request) { run(request); })),
      buffer_(new BufferView(session_)),
      stop_(button("Stop", [this] { session_.stop(); })),
      process_(named(new QComboBox, "process")),
      command_(named(plain_label(), "command")),
      qualifications_(paragraph("gaps and remarks")),
      verdict_(named(plain_label(), "verdict")),
      activity_(named(plain_label(), "activity")) {
    auto* banner = new Banner;
    pages_->addWidget(new QWidget);
    pages_->addWidget(form_);
    pages_->addWidget(run_page_ = make_run_page());
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->addWidget(banner);
    layout->addWidget(pages_, 1);
    add_status_line();
    add_menus();
    connect(&session_, &RunSession::problem, banner, &Banner::show_problem);
    connect(&session_, &RunSession::problem_solved, banner, &QWidget::hide);
    connect(&session_, &RunSession::run_changed, this, &RunWindow::show_run);
    connect(&session_, &RunSession::changed, this, &RunWindow::show_status);
    connect(pages_, &QStackedWidget::currentChanged, this, &RunWindow::show_status);
    setAcceptDrops(true);
    resize(QSize(1600, 960).boundedTo(screen()->availableSize()));
    show_status();
}

/// The panels refer to the session, which as a member would go before them.
RunWindow::~RunWindow() {
    pages_->disconnect(this);
    delete centralWidget();
}

QWidget* RunWindow::make_run_page() {
    auto* tabs = named(new QTabWidget, "panels");
    tabs->setDocumentMode(true);
    tabs->addTab(new RunFindings(session_), "Findings");
    tabs->addTab(new PixelPanel(session_), "Pixel");
    connect(&session_, &RunSession::picked, tabs, [tabs] { tabs->setCurrentIndex(1); });
    auto* right = new QSplitter(Qt::Vertical);
    right->addWidget(buffer_);
    right->addWidget(tabs);
    right->setSizes({6800, 3200});
    auto* halves = new QSplitter;
    halves->addWidget(new SourceView(session_));
    halves->addWidget(right);
    halves->setSizes({3800, 6200});
    command_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    command_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    process_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(process_, &QComboBox::activated, this, [this](int index) {
        session_.change_focus([&](Focus& focus) { focus.select_process(*session_.run(), index); });
    });
    QHBoxLayout* caption = row_of({command_, process_});
    caption->setContentsMargins(8, 0, 6, 2);
    qualifications_->setContentsMargins(8, 0, 8, 0);
    qualifications_->setMaximumHeight(5 * fontMetrics().lineSpacing());
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(new TimelineView(session_));
    layout->addLayout(caption);
    layout->addWidget(halves, 1);
    layout->addWidget(qualifications_);
    return page;
}

void RunWindow::add_status_line() {
    QFont bold = font();
    bold.setBold(true);
    verdict_->setFont(bold);
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    verdict_->setContentsMargins(6, 0, 6, 0);
    verdict_->setMinimumHeight(stop_->sizeHint().height());
    QLabel* pixel = named(plain_label(), "pixel");
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(verdict_, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{pixel, activity_, stop_})
        statusBar()->addPermanentWidget(widget);
    connect(&canvas(), &CanvasWidget::pointed_at, pixel, [this, pixel](std::optional<cv::Point> at) {
        const Sight& sight = session_.sight();
        pixel->setText(at && sight.buffer >= 0 ? qt(fmt::format("({}, {})  {}  →  {}  ", at->x, at->y,
                                                                sight.before.text_at(*at), sight.after.text_at(*at)))
                                               : "");
    });
}

void RunWindow::add_menus() {
    struct Entry {
        const char *menu, *text, *keys;
        std::function<void()> run;
    };
    const auto expose = [this](double stops) {
        session_.change_view([&](View& view) { view.look.exposure += stops; });
    };
    const Entry entries[] = {
        {"&File", "&Open…", "Ctrl+O", [this] { ask_to_open(); }},
        {"&File", "&Run a program…", "Ctrl+R", [this] { pages_->setCurrentWidget(form_); }},
        {"&File", "&Save recording…", "Ctrl+S", [this] { ask_to_save(); }},
        {"&File", "&Close", "Ctrl+W; Ctrl+Q", [this] { close(); }},
        {"&View", "&Fit", "F", [this] { canvas().fit(); }},
        {"&View", "&Actual size", "Ctrl+0", [this] { canvas().zoom_to_actual_size(); }},
        {"&View", "&Brighter", "E", [expose] { expose(0.5); }},
        {"&View", "&Darker", "Shift+E", [expose] { expose(-0.5); }},
        {"&View", "&Reset the display", "R", [this, expose] { expose(-session_.view().look.exposure); }},
        {"&View", "&Back to the run", "Esc", [this] { show_run(); }},
        {"&Go", "&Next command", "]", [this] { move_by(1); }},
        {"&Go", "&Previous command", "[", [this] { move_by(-1); }},
        {"&Go", "F&irst command", "Home", [this] { move_by(-INT_MAX); }},
        {"&Go", "&Last command", "End", [this] { move_by(INT_MAX); }},
        {"&Go", "Next &finding", "F8", [this] { next_finding(); }},
        {"&Go", "&Stop", "Ctrl+.", [this] { session_.stop(); }},
    };
    QMenu* menu = nullptr;
    for (const Entry& entry : entries) {
        if (!menu || menu->title() != entry.menu) menu = menuBar()->addMenu(entry.menu);
        QAction* action = menu->addAction(entry.text, this, entry.run);
        action->setObjectName(action->iconText());
        action->setShortcuts(QKeySequence::listFromString(entry.keys));
    }
}

void RunWindow::move_by(int columns) {
    if (session_.has_process()) session_.select_command(session_.timeline().moved(session_.focus().command, columns));
}

void RunWindow::next_finding() {
    if (!session_.has_process() || session_.findings().empty()) return;
    session_.change_focus([&](Focus& focus) {
        focus.select_finding(*session_.run(), focus.finding ? (*focus.finding + 1) % session_.findings().size() : 0);
    });
}

void RunWindow::open(const fs::path& path) {
    if (is_program_file(path) || Source{path}.is_cuda()) return offer(request_to_run(path));
    if (!is_recording_file(path)) return open_elsewhere_(path);
    if (QFileInfo::exists(qt(path.string()))) remember_file(path);
    session_.open(path);
}

void RunWindow::offer(const ProgramRequest& request) {
    form_->offer(request);
    pages_->setCurrentWidget(form_);
}

void RunWindow::run(const ProgramRequest& request) {
    offer(request);
    session_.record(request);
}

void RunWindow::ask_to_open() {
    const QString path =
        QFileDialog::getOpenFileName(this, "Open", qt(session_.path().parent_path().string()), openable_filter());
    if (!path.isEmpty()) open(path.toStdString());
}

void RunWindow::ask_to_save() {
    if (!session_.run()) return Q_EMIT session_.problem("There is no run to save yet.");
    QFileDialog dialog(this, "Save the recording", {}, "Recordings (*.recording)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("recording");
    dialog.selectFile(qt(fs::path(session_.run()->run->name).stem().string()) + ".recording");
    if (dialog.exec() == QDialog::Accepted) session_.save(dialog.selectedFiles()[0].toStdString());
}

void RunWindow::show_run() {
    const ExaminedRun* run = session_.run();
    if (!run) return;
    if (run_page_ != pages_->currentWidget()) canvas().setFocus();
    pages_->setCurrentWidget(run_page_);
    QStringList names;
    for (size_t index = 0; index < run->processes.size(); ++index) names << qt(run->process_name(index));
    set_items(process_, names);
    process_->setCurrentIndex(static_cast<int>(session_.focus().process));
    process_->setVisible(names.size() > 1);
    show_paragraph(qualifications_, run->qualifications());
    qualifications_->setToolTip(plain_tip(run->qualifications()));
}

void RunWindow::show_status() {
    const ExaminedRun* run = session_.run();
    const std::string activity = session_.activity();
    activity_->setText(qt(activity));
    stop_->setVisible(!activity.empty());
    form_->setEnabled(!session_.is_running_program());
    const std::string name = !session_.path().empty() ? session_.path().filename().string()
                             : run                    ? run->run->name
                                                      : "A program";
    setWindowTitle(qt(name).replace("[*]", "[*][*]") + " – passlens");
    if (!run || pages_->currentWidget() != run_page_) return verdict_->clear();
    const Headline headline = headline_of(*run, session_.is_sight_current() ? session_.sight() : Sight());
    QPalette colours = palette();
    if (headline.agreement) colours.setColor(QPalette::WindowText, verdict_colour(*headline.agreement));
    verdict_->setPalette(colours);
    verdict_->setText(qt(headline.marked()));
    command_->setText(
        session_.has_process() ? qt(session_.timeline().sentence(session_.recording(), session_.focus().command)) : "");
}

void RunWindow::closeEvent(QCloseEvent* /*event*/) {
    session_.stop();
}

void RunWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void RunWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);  // After a move, a file manager would delete the original.
    event->accept();
    open(event->mimeData()->urls().value(0).toLocalFile().toStdString());
}

}  // namespace passlens
