#pragma once

#include "canvas/camera.hpp"
#include "canvas/scene.hpp"

namespace passlens {

/// The panes on a part of the screen, with their one camera. Positions are in the toolkit's units.
class Board {
public:
    void show(const Scene& scene) { show(scene.panes(), scene.view); }
    void show(std::vector<Pane> panes, const View& view);
    void lay_out(const cv::Rect2d& bounds, double title_height, double pixel_ratio);

    const std::vector<Pane>& panes() const { return panes_; }
    const std::vector<cv::Rect2d>& areas() const { return areas_; }
    cv::Rect image() const { return {{}, image_size_}; }
    Camera& camera() { return camera_; }
    const Camera& camera() const { return camera_; }

    /// The first pane's, if the position is in none.
    const cv::Rect2d& area_at(cv::Point2d position) const;
    /// It may be outside the image.
    cv::Point pixel_at(cv::Point2d position, const cv::Rect2d& area) const;
    std::optional<cv::Point> pixel_under(cv::Point2d position) const;

    void zoom_by(double factor);
    void turn_wheel(double notches, cv::Point2d position);
    /// Comes close enough to tell the pixel from its neighbours.
    void look_at(cv::Point pixel);

private:
    std::vector<Pane> panes_{Pane()};
    std::vector<cv::Rect2d> areas_{{0, 0, 1, 1}};
    cv::Size image_size_{1, 1};
    Camera camera_;
    uint64_t resets_ = 0;
};

}  // namespace passlens
