#pragma once

#include <QOpenGLWidget>

#include "canvas/board.hpp"
#include "canvas/canvas.hpp"
#include "widgets/viewer.hpp"

namespace passlens {

/// Whose view a canvas shows, and what it tells them.
struct CanvasOwner {
    const View* view = nullptr;
    std::function<void(const std::function<void(View&)>&)> change;
    std::function<void(std::optional<cv::Point>)> pick;
    std::function<void(const QString&)> report;
    std::function<std::vector<Box>(cv::Point)> boxes_at = [](cv::Point) { return std::vector<Box>(); };
    std::function<void(cv::Rect)> set_visible = [](cv::Rect) {};
};

/// The panes, and the mouse's zoom, pan, pick and region.
class CanvasWidget : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit CanvasWidget(CanvasOwner owner);
    /// Follows the viewer's scene.
    explicit CanvasWidget(Viewer& viewer);
    ~CanvasWidget() override;

    void show_panes(std::vector<Pane> panes);
    void look_at(cv::Point pixel);
    void fit();
    void zoom_by(double factor);
    void zoom_to_actual_size();
    /// Such as "37%".
    QString zoom_text() const;
    /// Keeps this much of its foot free of titles, for a bar that shows the zoom.
    void make_room_for_bar(int height);
    const Board& board() const { return board_; }

    const std::vector<Pane>& panes() const { return board_.panes(); }
    /// Where an image position is in a pane, in the widget's coordinates.
    QPointF position_of(cv::Point2d image_position, size_t pane) const;

Q_SIGNALS:
    /// The pixel under the mouse, if any.
    void pointed_at(std::optional<cv::Point> pixel);
    void zoomed();

protected:
    bool event(QEvent* event) override;
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    enum class Drag { none, pan, wipe, region };

    void lay_out();
    void follow_zoom();
    bool is_on_wipe(QPointF position) const;
    void paint_over(QPainter& painter, size_t index) const;
    void point_at(std::optional<cv::Point> pixel);
    void hold_baseline(bool held) const;

    CanvasOwner owner_;
    std::optional<Canvas> canvas_;
    Board board_;
    QPointF pressed_at_, last_mouse_;
    int bar_room_ = 0;
    Drag drag_ = Drag::none;
    std::optional<cv::Point> pointed_;
};

}  // namespace passlens
