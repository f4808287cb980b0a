#pragma once

#include <QPainter>
#include <QPalette>

#include "canvas/camera.hpp"
#include "canvas/pane.hpp"

namespace passlens {

/// Draws a pane's text and outlines over what the canvas has drawn.
class PanePainter {
public:
    static int title_height(const QFont& font) { return 2 * QFontMetrics(font).height() + 10; }

    PanePainter(QPainter& painter, const QPalette& palette, const Camera& camera, const cv::Rect2d& area);
    ~PanePainter() { painter_->restore(); }

    /// Call it first: the rest is clipped to the pane.
    void title(const Pane& pane);

    void values(const Pane& pane);
    void wipe_line(double share);
    void box(const Box& box);
    void outline(const cv::Rect& pixels, const QColor& colour, double least_side = 0);

private:
    QRectF on_screen(const cv::Rect& pixels) const;

    QPainter* painter_;
    const QPalette* palette_;
    const Camera* camera_;
    cv::Rect2d area_;
};

}  // namespace passlens
