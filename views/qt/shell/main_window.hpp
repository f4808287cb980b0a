#pragma once

#include <QMainWindow>

#include "debugger/debugger_workspace.hpp"
#include "documents/file_follower.hpp"
#include "learn/learn_workspace.hpp"
#include "shell/filmstrip.hpp"
#include "shell/video_clock.hpp"
#include "tune/tune_workspace.hpp"

namespace passlens {

class RunWindow;

/// Lays out the workspaces around the pictures of one session.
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
    DebuggerWorkspace& debugger() { return debugger_; }
    LessonPanel& lessons() { return learn_.lessons(); }
    /// The window for programs and their recordings, which this brings up.
    RunWindow& run_window();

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
    void add_docks();
    /// Someone who only tunes filters never sees a kernel's panels.
    void choose_workspace();
    void show_title();

    Session session_;
    Viewer viewer_;
    Files files_;
    FileFollower follower_;
    VideoClock video_;
    CanvasWidget* canvas_;
    Filmstrip* filmstrip_;
    TuneWorkspace tune_;
    DebuggerWorkspace debugger_;
    LearnWorkspace learn_;
    std::array<Workspace*, 3> workspaces_{&tune_, &debugger_, &learn_};
    Workspace* in_use_ = nullptr;  ///< Null until there is a document.
    std::unique_ptr<RunWindow> run_window_;
    bool may_close_ = false;
};

}  // namespace passlens
