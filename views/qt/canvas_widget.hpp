#pragma once

#include <QOpenGLWidget>

#include "canvas/canvas.hpp"
#include "qt/session.hpp"

namespace passlens {

/// The panes, with their titles and pixel values, and the mouse's zoom and pan.
class CanvasWidget : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit CanvasWidget(Session& session);
    ~CanvasWidget() override;

    void set_panes(std::vector<PaneKind> kinds);
    void fit();
    void zoom_by(double factor);
    void zoom_to_actual_size();

    const std::vector<Pane>& panes() const { return panes_; }
    /// Where an image position is in a pane, in the widget's coordinates.
    QPointF position_of(cv::Point2d image_position, size_t pane) const;

Q_SIGNALS:
    /// The pixel under the mouse and its values, or nothing.
    void pointed_at(const QString& text);

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void refresh();
    void lay_out();
    int title_height() const;
    const cv::Rect2d& area_at(QPointF position) const;
    void point_at(std::optional<cv::Point> pixel);
    void paint_title(QPainter& painter, const Pane& pane, const cv::Rect2d& area) const;
    void paint_marks(QPainter& painter, const Pane& pane, const cv::Rect2d& area) const;

    Session* session_;
    std::optional<Canvas> canvas_;
    std::vector<PaneKind> kinds_{PaneKind::reference, PaneKind::result, PaneKind::difference};
    std::vector<Pane> panes_;
    std::vector<cv::Rect2d> areas_;
    cv::Mat last_reference_;
    cv::Size image_size_{1, 1};
    Camera camera_;
    QPointF last_mouse_;
    std::optional<cv::Point> pointed_;
};

}  // namespace passlens
