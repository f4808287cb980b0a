#include "filter/samples.hpp"

#include <cmath>
#include <numbers>
#include <regex>

#include <opencv2/imgproc.hpp>

#include "base/errors.hpp"
#include "filter/pixels.hpp"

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

/// Bold and lopsided, so that a shear, a swap of the axes or a dark edge shows from the back of a room.
cv::Mat shapes(cv::Size size) {
    cv::Mat image(size, CV_8UC3, cv::Scalar(225, 232, 240));
    const auto at = [&](double x, double y) { return cv::Point(cvRound(x * size.width), cvRound(y * size.height)); };
    for (int stripe = 0; stripe < 16; stripe += 2)
        cv::rectangle(image, cv::Rect(at((stripe + 0.5) / 16, 0.72), at((stripe + 1.5) / 16, 0.92)), {20, 50, 110},
                      cv::FILLED);
    cv::circle(image, at(0.72, 0.36), std::min(size.width / 5, size.height / 4), {215, 80, 20}, cv::FILLED);
    for (const auto& [right, top, bottom] : {std::tuple(0.2, 0.1, 0.62), {0.42, 0.1, 0.22}, {0.34, 0.32, 0.43}})
        cv::rectangle(image, cv::Rect(at(0.1, top), at(right, bottom)), {15, 15, 20}, cv::FILLED);
    return image;
}

cv::Mat dot(cv::Size size) {
    cv::Mat image = cv::Mat::zeros(size, CV_8UC3);
    image.at<Colour>(size.height / 2, size.width / 2) = Colour::all(255);
    return image;
}

/// Light and dark squares of three pixels, which each pass of a small blur visibly fades.
cv::Mat tiles(cv::Size size) {
    cv::Mat image(size, CV_8UC3);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) image.at<Colour>(y, x) = Colour::all((x / 3 + y / 3) % 2 == 0 ? 225 : 45);
    return image;
}

/// Bold rings, twelve pixels apart: a few passes of a small blur leave them plain, and they cross every work-group.
cv::Mat target(cv::Size size) {
    cv::Mat image(size, CV_8UC3);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) {
            // In doubled coordinates, whose squares are whole: the same picture on every machine.
            const double across = 2.0 * x + 1 - size.width;
            const double down = 2.0 * y + 1 - size.height;
            const int ring = static_cast<int>(std::sqrt(across * across + down * down)) / 12;
            image.at<Colour>(y, x) = Colour::all(ring % 2 == 0 ? 225 : 45);
        }
    return image;
}

cv::Mat speckles(cv::Size size) {
    cv::Mat image(size, CV_8UC3);
    cv::RNG(1).fill(image, cv::RNG::UNIFORM, 0, 256);
    return image;
}

}  // namespace

cv::Mat sample_image(std::string_view name, cv::Size size) {
    static const std::map<std::string, cv::Mat (*)(cv::Size)> painters{
        {"chart", chart}, {"shapes", shapes}, {"dot", dot}, {"tiles", tiles}, {"target", target}, {"noise", speckles}};
    std::cmatch parts;
    std::regex_match(name.begin(), name.end(), parts, std::regex(R"((\w{1,9})(?::(\d{1,9})x(\d{1,9}))?)"));
    if (!painters.contains(parts[1]))
        throw InputError(
            "There is no sample \"{}\". Use chart, shapes, dot, tiles, target or noise, as in sample:chart or "
            "sample:chart:320x240.",
            name);
    if (parts[2].matched) size = {std::stoi(parts[2]), std::stoi(parts[3])};
    validate_image_size(size.width, size.height, 3);
    return painters.at(parts[1])(size);
}

}  // namespace passlens
