#include "canvas/pixel_values.hpp"

#include "canvas/colour_scale.hpp"

namespace passlens {
namespace {

bool is_light(const Pane& pane, cv::Point pixel) {
    const std::vector<double> values = values_at(pane, pixel);
    if (values.empty()) return false;
    if (const auto scale = scale_of(pane, {})) return cv::norm(values, cv::NORM_INF) > 0.6 * scale->top;
    const double level = values.size() < 3 ? values[0] : 0.3 * values[0] + 0.59 * values[1] + 0.11 * values[2];
    return !(level < full_scale(pane.picture.pixels.depth()) / 2);
}

}  // namespace

std::vector<double> values_at(const Pane& pane, cv::Point pixel) {
    const cv::Mat& pixels = pane.picture.pixels;
    if (pane.outdated || !cv::Rect({}, pixels.size()).contains(pixel)) return {};
    if (static_cast<size_t>(pixel.y) * pixels.cols + pixel.x >= pane.known_pixels) return {};
    if (!pane.list.empty()) return {pane.list.at<double>(pixel.x)};
    std::vector<double> values = samples_at(pixels, pixel);
    if (pane.is_difference) cv::subtract(values, samples_at(pane.other, pixel), values);
    return values;
}

std::vector<std::string> value_texts(const Pane& pane, cv::Point pixel) {
    const int digits = pane.picture.pixels.depth() == CV_32F ? 4 : 5;
    std::vector<std::string> texts;
    for (const double value : values_at(pane, pixel))
        texts.push_back(fmt::format("{}{:.{}g}", pane.is_difference && value > 0 ? "+" : "", value, digits));
    return texts;
}

std::vector<PixelLabel> pixel_labels(const Pane& pane, const cv::Rect2d& area, const Camera& camera,
                                     cv::Size2d letter) {
    const cv::Mat& pixels = pane.picture.pixels;
    const int letters = pixels.depth() == CV_8U ? (pane.is_difference ? 5 : 4) : pixels.depth() == CV_16U ? 7 : 10;
    if (pane.shows_no_difference()) return {};
    if (pixels.empty() || camera.zoom() < std::max(letters * letter.width, pixels.channels() * letter.height + 4))
        return {};
    std::vector<PixelLabel> labels;
    cv::Rect visible = camera.visible_pixels();
    if (pane.wipe)
        visible &= cv::Rect(cvCeil(camera.to_image({area.x + area.width * *pane.wipe, 0}, area).x), 0, pixels.cols,
                            pixels.rows);
    for (int y = visible.y; y < visible.br().y; ++y)
        for (int x = visible.x; x < visible.br().x; ++x)
            if (cv::Rect({}, pixels.size()).contains({x, y}))
                labels.push_back({{camera.to_screen(cv::Point2d(x, y), area), cv::Size2d(camera.zoom(), camera.zoom())},
                                  fmt::format("{}", fmt::join(value_texts(pane, {x, y}), "\n")),
                                  is_light(pane, {x, y})});
    return labels;
}

}  // namespace passlens
