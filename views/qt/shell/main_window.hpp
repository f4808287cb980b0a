#pragma once

#include <QMainWindow>

#include "debugger/debugger_workspace.hpp"
#include "documents/file_follower.hpp"
#include "learn/learn_workspace.hpp"
#include "shell/filmstrip.hpp"
#include "shell/floor.hpp"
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
    Floor& floor() { return *floor_; }
    DebuggerWorkspace& debugger() { return debugger_; }
    LessonPanel& lessons() { return learn_.lessons(); }
    /// The window for programs and their recordings, which this brings up.
    RunWindow& run_window();

    Mode mode() const { return mode_; }
    void set_mode(Mode mode);

    /// Gives the first picture a moment to come, so that the window is not painted empty first.
    void show_with_picture();

    /// Whether everything on screen answers the newest edit.
    bool is_at_rest() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* framed_pictures();
    /// A kernel leads to Debug and a lesson to Learn. Someone who only tunes filters never sees their panels.
    void follow_document();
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
    Floor* floor_;
    Mode mode_ = Mode::tune;
    std::optional<Mode> documents_mode_;  ///< Empty until there is a document.
    std::unique_ptr<RunWindow> run_window_;
    bool may_close_ = false;
};

}  // namespace passlens
