#include "filter/samples.hpp"

#include <cmath>
#include <numbers>

#include <opencv2/imgproc.hpp>

#include "base/errors.hpp"

namespace passlens {
namespace {

using std::numbers::pi;
using Colour = cv::Vec3b;
/// Paints a square panel, in which u and v run from -1 to 1.
using Panel = Colour (*)(double u, double v);

Colour gray_level(double level) {
    return Colour::all(cv::saturate_cast<uchar>(255 * level));
}

Colour rings(double u, double v) {
    return gray_level(0.5 + 0.5 * std::cos(70 * (u * u + v * v)));
}

Colour star(double u, double v) {
    if (std::hypot(u, v) > 0.92) return {32, 72, 120};
    return gray_level(0.5 + std::clamp(6 * std::hypot(u, v) * std::sin(18 * std::atan2(v, u)), -0.45, 0.45));
}

Colour hues(double u, double v) {
    const auto wave = [&](double turn) {
        return cv::saturate_cast<uchar>(128 + 127 * std::hypot(u, v) * std::cos(std::atan2(v, u) + 2 * pi * turn));
    };
    return std::hypot(u, v) > 0.92 ? gray_level(0.12) : Colour(wave(0), wave(1.0 / 3), wave(2.0 / 3));
}

Colour checks(double u, double v) {
    const double cells = std::exp2(std::floor(2 * (v + 1)) + 2);
    const bool odd = static_cast<int>(std::floor(cells * (u + 1)) + std::floor(cells * (v + 1))) % 2 != 0;
    return odd ? Colour(240, 180, 40) : Colour(24, 40, 96);
}

Colour dots(double u, double v) {
    const bool on = std::hypot(std::remainder(u, 0.3), std::remainder(v, 0.3)) < 0.015 + 0.04 * (u + 1);
    return on ? Colour(255, 128 + 120 * v, 128 - 120 * v) : gray_level(0.05);
}

Colour ramps(double u, double v) {
    return v < 0 ? gray_level((u + 1) / 2) : gray_level(std::floor(4 * (u + 1)) / 7);
}

cv::Mat chart(cv::Size size) {
    constexpr Panel panels[2][3] = {{star, hues, rings}, {checks, dots, ramps}};
    cv::Mat image(size, CV_8UC3, cv::Scalar(236, 232, 222));
    const int panels_height = size.height * 8 / 9;
    for (int y = 0; y < panels_height; ++y)
        for (int x = 0; x < size.width; ++x) {
            const double across = 3.0 * x / size.width;
            const double down = 2.0 * y / panels_height;
            const Panel panel = panels[static_cast<int>(down)][static_cast<int>(across)];
            image.at<Colour>(y, x) = panel(2 * std::fmod(across, 1) - 1, 2 * std::fmod(down, 1) - 1);
        }
    const double scale = size.height / 480.0;
    cv::putText(image, "passlens: every pass, every pixel", {size.width / 40, size.height * 29 / 30},
                cv::FONT_HERSHEY_DUPLEX, scale, {30, 30, 36}, static_cast<int>(std::ceil(scale)), cv::LINE_AA);
    return image;
}

}  // namespace

cv::Mat sample_image(std::string_view name, cv::Size size) {
    if (name == "chart") return chart(size);
    if (name != "noise") throw InputError("There is no sample \"{}\". Use sample:chart or sample:noise.", name);
    cv::Mat image(size, CV_8UC3);
    cv::RNG(1).fill(image, cv::RNG::UNIFORM, 0, 256);
    return image;
}

}  // namespace passlens
