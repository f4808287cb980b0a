#include "canvas/board.hpp"

namespace passlens {
namespace {

constexpr double zoom_per_notch = 1.25;
constexpr double close_zoom = 8;

}  // namespace

void Board::show(std::vector<Pane> panes, const View& view) {
    panes_ = std::move(panes);
    const auto has_picture = [](const Pane& pane) { return !pane.picture.empty(); };
    if (const auto last = std::find_if(panes_.rbegin(), panes_.rend(), has_picture); last != panes_.rend())
        image_size_ = {last->picture.shape().width, last->picture.shape().height};
    if (std::exchange(resets_, view.resets) != view.resets) camera_.fit(view.framed);
}

void Board::lay_out(const cv::Rect2d& bounds, double title_height, double pixel_ratio) {
    areas_ = lay_out_panes(static_cast<int>(panes_.size()), bounds.size(), image_size_, title_height);
    for (cv::Rect2d& area : areas_) area += bounds.tl();
    camera_.set_sizes(image_size_, areas_[0].size(), pixel_ratio);
}

const cv::Rect2d& Board::area_at(cv::Point2d position) const {
    const auto found = std::ranges::find_if(areas_, [&](const cv::Rect2d& area) { return area.contains(position); });
    return found == areas_.end() ? areas_[0] : *found;
}

cv::Point Board::pixel_at(cv::Point2d position, const cv::Rect2d& area) const {
    const cv::Point2d at = camera_.to_image(position, area);
    return {cvFloor(at.x), cvFloor(at.y)};
}

std::optional<cv::Point> Board::pixel_under(cv::Point2d position) const {
    const cv::Rect2d& area = area_at(position);
    const cv::Point pixel = pixel_at(position, area);
    return area.contains(position) && image().contains(pixel) ? std::optional(pixel) : std::nullopt;
}

void Board::zoom_by(double factor) {
    camera_.zoom_at(camera_.zoom() * factor, (areas_[0].tl() + areas_[0].br()) / 2, areas_[0]);
}

void Board::turn_wheel(double notches, cv::Point2d position) {
    camera_.zoom_at(camera_.zoom() * std::pow(zoom_per_notch, notches), position, area_at(position));
}

void Board::look_at(cv::Point pixel) {
    if (camera_.zoom() >= close_zoom && camera_.visible_pixels().contains(pixel)) return;
    const double zoom = std::max(camera_.zoom(), close_zoom);
    // No further than keeps the pane filled, so that a pixel in a corner does not push the picture out of sight.
    const auto centre = [&](int at, int length, double pane) {
        const double reach = std::min(pane / zoom, 1.0 * length) / 2;
        return std::clamp(at + 0.5, reach, length - reach);
    };
    camera_.look_at(
        {centre(pixel.x, image_size_.width, areas_[0].width), centre(pixel.y, image_size_.height, areas_[0].height)},
        zoom);
}

}  // namespace passlens
