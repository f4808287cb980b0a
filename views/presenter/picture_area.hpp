#pragma once

#include "canvas/board.hpp"
#include "canvas/canvas.hpp"
#include "canvas/viewpoint.hpp"

namespace passlens {

/// The panes with their titles and outlines, the mouse on them, and the magnifier.
class PictureArea {
public:
    explicit PictureArea(Viewpoint& viewpoint) : viewpoint_(&viewpoint) {}

    void invalidate() { is_stale_ = true; }
    Board& board() { return board_; }
    void look_at(cv::Point pixel) { wanted_ = pixel; }
    void toggle_magnifier() { magnifies_ = !magnifies_; }

    /// The part that Dear ImGui draws, and then the pictures below it.
    void lay_out(const cv::Rect2d& place);
    void draw_pictures(bool shown);
    /// What the colours on the pictures mean.
    void legend() const;

private:
    struct Lens {
        size_t pane;
        cv::Rect2d area;
        Camera camera;
    };

    void follow_mouse();
    void place_lenses();
    void decorate(const Pane& pane, const cv::Rect2d& area, const Camera& camera) const;

    Viewpoint* viewpoint_;
    Canvas canvas_;
    Board board_;
    std::vector<Lens> lenses_;
    std::optional<cv::Point> pointed_, wanted_;
    uint8_t marks_ = 0;
    bool is_stale_ = true;
    bool magnifies_ = false;
};

}  // namespace passlens
