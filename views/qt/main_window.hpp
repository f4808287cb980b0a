#pragma once

#include <QMainWindow>

#include "qt/canvas_widget.hpp"
#include "qt/files.hpp"
#include "qt/filmstrip.hpp"

namespace passlens {

/// Lays out the panels around one session.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(std::string device = {});
    ~MainWindow() override;

    Session& session() { return session_; }
    Files& files() { return files_; }
    CanvasWidget& canvas() { return *canvas_; }
    Filmstrip& filmstrip() { return *filmstrip_; }

    /// Whether everything on screen answers the newest edit.
    bool is_at_rest() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void add_centre();
    void add_filter_dock();
    void show_title();

    Session session_;
    Files files_;
    CanvasWidget* canvas_ = nullptr;
    Filmstrip* filmstrip_ = nullptr;
    bool may_close_ = false;
};

}  // namespace passlens
