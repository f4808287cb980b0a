#pragma once

#include <QPainter>
#include <QPalette>

#include "canvas/camera.hpp"
#include "canvas/colour_scale.hpp"

namespace passlens {

/// Draws a pane's text and outlines over what the canvas has drawn.
class PanePainter {
public:
    /// How far from the wipe the mouse can take hold of it.
    static constexpr int wipe_grip = 15;
    static int title_height(const QFont& font) { return QFontMetrics(font).height() + 8; }

    PanePainter(QPainter& painter, const QPalette& palette, const Camera& camera, const cv::Rect2d& area);
    ~PanePainter() { painter_->restore(); }

    /// Call it first: the rest is clipped to the pane.
    void title(const Pane& pane, const Look& look);

    /// In place of a picture that is not there, or would be all black.
    void remark(const Pane& pane);
    void values(const Pane& pane);
    /// With the values and the label of what it uncovers.
    void wipe(const Pane& pane, const cv::Rect& image);
    void zoom_figure(const QString& text);
    void box(const Box& box);
    void outline(const cv::Rect& pixels, const QColor& colour, double least_side = 0);

private:
    QRectF on_screen(const cv::Rect& pixels) const;
    /// These take their room from the right end of `line`.
    void write_at_end(QRectF& line, const std::string& words);
    void colour_bar(QRectF& line, const ColourScale& scale);
    /// Words that can be read on any picture. `corner` is its top left or, if `ends_there`, its top right.
    void chip(QPointF corner, bool ends_there, const QString& words);

    QPainter* painter_;
    const QPalette* palette_;
    const Camera* camera_;
    cv::Rect2d area_;
};

}  // namespace passlens
