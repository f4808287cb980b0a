#include "canvas/camera.hpp"

namespace passlens {
namespace {

constexpr double max_zoom = 256;

double fitting_zoom(cv::Size2d pane, cv::Size image) {
    return std::min(pane.width / image.width, pane.height / image.height);
}

}  // namespace

void Camera::set_sizes(cv::Size image, cv::Size2d pane, double pixel_ratio) {
    fitted_ = fitted_ || image != image_;
    image_ = image;
    pane_ = pane;
    pixel_ratio_ = pixel_ratio;
    if (fitted_) fit(part_);
}

void Camera::fit(std::optional<cv::Rect> part) {
    part_ = part;
    const cv::Rect whole({}, image_);
    const cv::Rect shown = part && !(*part & whole).empty() ? *part & whole : whole;
    zoom_ = std::min(fitting_zoom(pane_, shown.size()), max_zoom);
    centre_ = cv::Point2d(shown.tl() + shown.br()) / 2;
    fitted_ = true;
}

void Camera::look_at(cv::Point2d image_position, double new_zoom) {
    zoom_ = std::clamp(new_zoom, std::min(fitting_zoom(pane_, image_), 1.0) / 4, max_zoom);
    centre_ = {std::clamp<double>(image_position.x, 0, image_.width),
               std::clamp<double>(image_position.y, 0, image_.height)};
    fitted_ = false;
}

void Camera::zoom_at(double new_zoom, cv::Point2d at, const cv::Rect2d& pane) {
    const cv::Point2d held = to_image(at, pane);
    look_at(centre_, new_zoom);
    look_at(centre_ + held - to_image(at, pane), zoom_);
}

void Camera::pan(cv::Point2d screen_shift) {
    look_at(centre_ - screen_shift / zoom_, zoom_);
}

/// Where the centre is drawn, moved so that the image starts on a whole screen pixel and 1:1 is sharp.
cv::Point2d Camera::middle_of(const cv::Rect2d& pane) const {
    const cv::Point2d corner = ((pane.tl() + pane.br()) / 2 - centre_ * zoom_) * pixel_ratio_;
    return cv::Point2d(std::floor(corner.x + 0.5), std::floor(corner.y + 0.5)) / pixel_ratio_ + centre_ * zoom_;
}

cv::Point2d Camera::to_image(cv::Point2d screen, const cv::Rect2d& pane) const {
    return centre_ + (screen - middle_of(pane)) / zoom_;
}

cv::Point2d Camera::to_screen(cv::Point2d image, const cv::Rect2d& pane) const {
    return middle_of(pane) + (image - centre_) * zoom_;
}

cv::Rect Camera::visible_pixels() const {
    const cv::Point2d reach(pane_.width / 2 / zoom_, pane_.height / 2 / zoom_);
    const cv::Point first(cvFloor(centre_.x - reach.x), cvFloor(centre_.y - reach.y));
    const cv::Point end(cvCeil(centre_.x + reach.x), cvCeil(centre_.y + reach.y));
    return cv::Rect(first, end) & cv::Rect({}, image_);
}

std::vector<cv::Rect2d> lay_out_panes(int count, cv::Size2d canvas, cv::Size image, double title_height) {
    const double pane_gap = std::max(std::floor(title_height / 5), 4.0);
    const auto size_with = [&](int columns) {
        const int rows = cv::divUp(count, columns);
        return cv::Size2d(std::max(1.0, std::floor((canvas.width + pane_gap) / columns - pane_gap)),
                          std::max(1.0, std::floor(canvas.height / rows - title_height)));
    };
    // One row reads best, so another layout must be clearly larger. Three in two rows would leave a quarter empty.
    int columns = count;
    double best = fitting_zoom(size_with(count), image) * 1.35;
    for (int fewer = count - 1; fewer > 0; --fewer)
        if (const double zoom = fitting_zoom(size_with(fewer), image); zoom > best && (count != 3 || fewer != 2)) {
            best = zoom;
            columns = fewer;
        }
    const cv::Size2d size = size_with(columns);
    std::vector<cv::Rect2d> panes;
    for (int index = 0; index < count; ++index) {
        const int row = index / columns;
        panes.emplace_back(index % columns * (size.width + pane_gap), row * (size.height + title_height) + title_height,
                           size.width, size.height);
    }
    return panes;
}

}  // namespace passlens
