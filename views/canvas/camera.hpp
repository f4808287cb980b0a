#pragma once

#include <optional>
#include <vector>

#include <opencv2/core.hpp>

namespace passlens {

/// The one zoom and pan of all panes. Screen positions are in the toolkit's units, from the canvas's top left.
class Camera {
public:
    /// Keeps the picture fitted until the user zooms or pans, and fits again when the image changes size.
    void set_sizes(cv::Size image, cv::Size2d pane, double pixel_ratio = 1);
    /// Fits this part of the image, or all of it.
    void fit(std::optional<cv::Rect> part = {});
    /// Keeps the image position under `at` where it is.
    void zoom_at(double new_zoom, cv::Point2d at, const cv::Rect2d& pane);
    void pan(cv::Point2d screen_shift);
    void look_at(cv::Point2d image_position, double new_zoom);

    /// Screen units an image pixel.
    double zoom() const { return zoom_; }
    cv::Point2d to_image(cv::Point2d screen, const cv::Rect2d& pane) const;
    cv::Point2d to_screen(cv::Point2d image, const cv::Rect2d& pane) const;
    /// The image's pixels that a pane shows, in whole or in part.
    cv::Rect visible_pixels() const;

private:
    cv::Point2d middle_of(const cv::Rect2d& pane) const;

    cv::Size image_{1, 1};
    cv::Size2d pane_{1, 1};
    double pixel_ratio_ = 1;
    cv::Point2d centre_;
    double zoom_ = 1;
    bool fitted_ = true;
    std::optional<cv::Rect> part_;
};

/// Equal panes, each below a strip for its title, in the rows and columns that show the image largest.
std::vector<cv::Rect2d> lay_out_panes(int count, cv::Size2d canvas, cv::Size image, double title_height);

}  // namespace passlens
