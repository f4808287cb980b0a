#include "canvas/colour_scale.hpp"

#include <opencv2/imgproc.hpp>

namespace passlens {
namespace {

/// An error of one rounding step is this far down the scale.
constexpr double calm_steps = 16;
constexpr int shades = 256;

cv::Mat heat_colours() {
    constexpr int darkest = 60;
    cv::Mat ramp(1, shades, CV_8U);
    for (int shade = 0; shade < shades; ++shade)
        ramp.at<uchar>(shade) = darkest + shade * (255 - darkest) / (shades - 1);
    cv::Mat colours;
    cv::applyColorMap(ramp, colours, cv::COLORMAP_INFERNO);
    cv::cvtColor(colours, colours, cv::COLOR_BGR2RGB);
    return colours;
}

/// Blue and orange, which colour-blind viewers can tell apart.
cv::Mat signed_colours(double darkest) {
    cv::Mat_<cv::Vec3b> colours(1, 2 * shades);
    for (int shade = 0; shade < shades; ++shade) {
        const double strength = std::lerp(darkest, 1, shade / (shades - 1.0));
        colours(shades - 1 - shade) = cv::Vec3b(87, 181, 255) * strength;
        colours(shades + shade) = cv::Vec3b(255, 158, 26) * strength;
    }
    return colours;
}

}  // namespace

const cv::Mat& ColourScale::colours() const {
    static const cv::Mat heat = heat_colours();
    static const cv::Mat signed_errors = signed_colours(0.25);
    static const cv::Mat signed_values = signed_colours(0);
    return !is_signed ? heat : is_of_errors ? signed_errors : signed_values;
}

std::string ColourScale::low_text() const {
    return is_signed ? "−" + high_text().substr(1) : "0";
}

std::string ColourScale::high_text() const {
    if (is_relative) return fmt::format("{:.3g}%", 100 * top);
    return fmt::format("{}{:.{}g}", is_signed ? "+" : "", top, top >= 1000 && top < 1e5 ? 5 : 3);
}

std::optional<ColourScale> scale_of(const Pane& pane, const Look& look) {
    if (pane.signed_reach)
        return ColourScale{
            .top = *pane.signed_reach / std::exp2(look.exposure), .is_signed = true, .is_of_errors = false};
    if (!pane.is_difference || pane.picture.empty()) return std::nullopt;
    if (look.metric == Metric::relative) return ColourScale{.top = 1 / look.gain, .is_relative = true};
    const int depth = pane.picture.shape().depth;
    const double largest = std::isfinite(pane.max_error) && pane.max_error > 0 ? pane.max_error : full_scale(depth);
    const double rounding_step = pane.is_rounding ? largest : depth == CV_32F ? 0 : 1;
    return ColourScale{.top = std::max(largest, calm_steps * rounding_step) / look.gain,
                       .is_signed = look.metric == Metric::signed_error};
}

std::string words_for_difference(const Pane& pane, const Look& look) {
    const auto scale = scale_of(pane, look);
    if (!scale || pane.shows_no_difference()) return "every pixel is the same";
    return scale->is_signed ? fmt::format("blue is {}, orange is {}", scale->low_text(), scale->high_text())
                            : "black is 0, brightest is " + scale->high_text();
}

}  // namespace passlens
