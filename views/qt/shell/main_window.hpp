#pragma once

#include <QMainWindow>

#include "tune/analysis_panel.hpp"
#include "widgets/canvas_widget.hpp"
#include "documents/file_follower.hpp"
#include "shell/filmstrip.hpp"
#include "debugger/launch_panel.hpp"
#include "learn/lesson_panel.hpp"
#include "debugger/replay_bar.hpp"
#include "tune/strategy_panel.hpp"
#include "shell/video_clock.hpp"

namespace passlens {

/// Lays out the panels around one session.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(std::string device = {}, size_t memory_budget = usual_memory_budget);
    ~MainWindow() override;

    Session& session() { return session_; }
    Viewer& viewer() { return viewer_; }
    Files& files() { return files_; }
    VideoFeed& video() { return video_; }
    CanvasWidget& canvas() { return *canvas_; }
    Filmstrip& filmstrip() { return *filmstrip_; }
    ReplayBar& replay_bar() { return *replay_bar_; }
    LessonPanel& lessons() { return *lessons_; }

    /// Gives the first picture a moment to come, so that the window is not painted empty first.
    void show_with_picture();

    /// Whether everything on screen answers the newest edit.
    bool is_at_rest() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void add_centre();
    QDockWidget* add_dock(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void add_docks();
    /// Someone who only tunes filters never sees a kernel's panels.
    void show_docks_for_job();
    void show_exhibit(Exhibit exhibit);
    void show_title();

    Session session_;
    Viewer viewer_;
    Files files_;
    FileFollower follower_;
    VideoClock video_;
    CanvasWidget* canvas_ = nullptr;
    Filmstrip* filmstrip_ = nullptr;
    AnalysisPanel* analysis_ = nullptr;
    StrategyPanel* strategies_ = nullptr;
    ReplayBar* replay_bar_ = nullptr;
    LessonPanel* lessons_ = nullptr;
    LaunchPanel* launch_ = nullptr;
    std::vector<QDockWidget*> kernel_docks_, filter_docks_;  ///< The first of each is in front.
    std::optional<bool> shows_kernel_docks_;
    bool may_close_ = false;
};

}  // namespace passlens
