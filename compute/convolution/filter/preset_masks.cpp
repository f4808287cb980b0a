// The presets' weights. Angles are in degrees, clockwise from the x axis, since y runs down.
#include <cmath>
#include <numbers>

#include <muParser.h>

#include "filter/presets.hpp"

namespace passlens {
namespace {

using std::numbers::pi;

/// A square mask from a function of the offset from its middle.
Mask sampled(double size, const auto& weight) {
    const int side = static_cast<int>(size);
    Mask mask{side, side, {}};
    const double middle = (side - 1) / 2.0;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) mask.weights.push_back(weight(x - middle, y - middle));
    return mask;
}

MaskReading average(Mask mask) {
    return {.mask = std::move(mask), .divisor = std::nullopt};
}

/// Three sigmas to each side hold all but 0.3% of a Gaussian.
double size_for(double sigma, double sigmas = 3) {
    return std::min<double>(2 * std::ceil(sigmas * sigma) + 1, max_mask_side);
}

Mask bell(double sigma, double size) {
    Mask mask = sampled(size, [&](double x, double y) { return std::exp(-(x * x + y * y) / (2 * sigma * sigma)); });
    for (const double sum = mask.sum(); double& weight : mask.weights) weight /= sum;
    return mask;
}

Mask mixed(double share, Mask one, double other_share, const Mask& other) {
    for (size_t tap = 0; double& weight : one.weights)
        weight = share * weight + other_share * other.weights[tap++] + 0.0;
    return one;
}

/// Cutting a mask off leaves it a sum, which is taken out where its own envelope is.
Mask with_zero_sum(const Mask& mask, double sigma) {
    return mixed(1, mask, -mask.sum(), bell(sigma, mask.width));
}

/// Exact at multiples of 90 degrees, so that those masks stay whole.
cv::Point2d direction(double degrees) {
    const cv::Point2d unit(std::cos(degrees * pi / 180), std::sin(degrees * pi / 180));
    return std::fmod(degrees, 90) == 0 ? cv::Point2d(std::round(unit.x), std::round(unit.y)) : unit;
}

Mask slope(double side, double middle, double degrees) {
    const Mask across{3, 3, {-side, 0, side, -middle, 0, middle, -side, 0, side}};
    return mixed(direction(degrees).x, across, direction(degrees).y, across.transposed());
}

MaskReading box(const Recipe& recipe) {
    return average(sampled(recipe.values[0], [](double, double) { return 1; }));
}

MaskReading gaussian(const Recipe& recipe) {
    return average(bell(recipe.values[0], recipe.values[1] > 0 ? recipe.values[1] : size_for(recipe.values[0])));
}

MaskReading binomial(const Recipe& recipe) {
    const double size = recipe.values[0];
    const auto line = [&](double offset) {
        return std::round(std::tgamma(size) / std::tgamma((size + 1) / 2 + offset) /
                          std::tgamma((size + 1) / 2 - offset));
    };
    return average(sampled(size, [&](double x, double y) { return line(x) * line(y); }));
}

MaskReading disc(const Recipe& recipe) {
    return average(
        sampled(recipe.values[0], [&](double x, double y) { return std::hypot(x, y) <= recipe.values[0] / 2 - 0.1; }));
}

MaskReading motion(const Recipe& recipe) {
    const cv::Point2d along = direction(recipe.values[1]);
    return average(sampled(recipe.values[0], [&](double x, double y) {
        return std::abs(along.dot({x, y})) > recipe.values[0] / 2 ? 0
                                                                  : std::max(0.0, 1 - std::abs(along.cross({x, y})));
    }));
}

MaskReading sharpen(const Recipe& recipe) {
    const double amount = recipe.values[0];
    return {{3, 3, {0, 0 - amount, 0, 0 - amount, 1 + 4 * amount, 0 - amount, 0, 0 - amount, 0}}};
}

MaskReading unsharp(const Recipe& recipe) {
    const Mask blur = bell(recipe.values[0], size_for(recipe.values[0]));
    return {mixed(1 + recipe.values[1], Mask().resized(blur.width, blur.height), -recipe.values[1], blur)};
}

MaskReading laplacian(const Recipe& recipe) {
    const double corner = recipe.values[0];
    return {{3, 3, {corner, 1, corner, 1, -4 - 4 * corner, 1, corner, 1, corner}}};
}

/// Times sigma squared, so that its response does not fade as sigma grows.
MaskReading laplacian_of_gaussian(const Recipe& recipe) {
    const double sigma = recipe.values[0];
    const Mask blur = bell(sigma, size_for(sigma, 4));
    Mask mask = sampled(blur.width, [&](double x, double y) { return (x * x + y * y) / (sigma * sigma) - 2; });
    for (size_t tap = 0; double& weight : mask.weights) weight *= blur.weights[tap++];
    return {with_zero_sum(mask, sigma)};
}

MaskReading difference_of_gaussians(const Recipe& recipe) {
    const double wide = recipe.values[0] * recipe.values[1];
    return {mixed(1, bell(recipe.values[0], size_for(wide)), -1, bell(wide, size_for(wide)))};
}

MaskReading gradient(const Recipe& /*recipe*/) {
    return {.mask = slope(1, 2, 0), .pair = slope(1, 2, 90)};
}

MaskReading emboss(const Recipe& recipe) {
    const double depth = recipe.values[0];
    return {{3, 3, {0 - 2 * depth, 0 - depth, 0, 0 - depth, 1, depth, 0, depth, 2 * depth}}};
}

MaskReading gabor(const Recipe& recipe) {
    const double sigma = recipe.values[0];
    const Mask blur = bell(sigma, size_for(sigma));
    const cv::Point2d along = direction(recipe.values[2]);
    Mask mask = sampled(blur.width, [&](double x, double y) {
        return 2 * std::cos(2 * pi * along.dot({x, y}) / recipe.values[1] + recipe.values[3] * pi / 180);
    });
    for (size_t tap = 0; double& weight : mask.weights) weight *= blur.weights[tap++];
    return {with_zero_sum(mask, sigma)};
}

MaskReading formula(const Recipe& recipe) {
    try {
        cv::Point3d at;
        mu::Parser parser;
        parser.DefineVar("x", &at.x);
        parser.DefineVar("y", &at.y);
        parser.DefineVar("r", &at.z);
        parser.DefineConst("pi", pi);
        parser.SetExpr(recipe.formula);
        return average(sampled(recipe.values[0], [&](double x, double y) {
            at = {x, y, std::hypot(x, y)};
            const double weight = parser.Eval();
            if (!std::isfinite(weight)) throw InputError("The formula gives no number at x = {}, y = {}.", x, y);
            return weight;
        }));
    } catch (const mu::ParserError& error) {
        throw InputError("\"{}\" is no formula in x, y and r: {}", recipe.formula, error.GetMsg());
    }
}

}  // namespace

std::span<const Preset> presets() {
    const auto size = [](double usual) { return PresetParameter{"size", usual, 1, max_mask_side, 1, 31, true}; };
    const auto sigma = [](double usual) { return PresetParameter{"sigma", usual, 0.1, 42, 0.05, 8}; };
    constexpr PresetParameter angle{"angle", 0, 0, 360, 1};
    static const std::vector<Preset> all{
        {"identity", "Identity", {}, [](const Recipe&) { return MaskReading{Mask().resized(3, 3)}; }},
        {"box", "Box blur", {size(3)}, box},
        {"gaussian", "Gaussian blur", {sigma(1), {"size", 0, 0, max_mask_side, 1, 31, true, true}}, gaussian},
        {"binomial", "Binomial blur", {{"size", 3, 1, 25, 1, 25, true}}, binomial},
        {"disc", "Disc blur", {size(7)}, disc},
        {"motion", "Motion blur", {size(9), angle}, motion},
        {"sharpen", "Sharpen", {{"amount", 1, 0, 100, 0.05, 4}}, sharpen},
        {"unsharp", "Unsharp mask", {sigma(1.5), {"amount", 1, 0, 100, 0.05, 4}}, unsharp},
        {"laplacian", "Laplacian", {{"corners", 0, 0, 1, 0.05}}, laplacian},
        {"log", "Laplacian of Gaussian", {sigma(1.4)}, laplacian_of_gaussian},
        {"dog", "Difference of Gaussians", {sigma(1), {"ratio", 1.6, 1.05, 8, 0.05}}, difference_of_gaussians},
        {"sobel", "Sobel", {angle}, [](const Recipe& recipe) { return MaskReading{slope(1, 2, recipe.values[0])}; }},
        {"scharr", "Scharr", {angle}, [](const Recipe& recipe) { return MaskReading{slope(3, 10, recipe.values[0])}; }},
        {"prewitt",
         "Prewitt",
         {angle},
         [](const Recipe& recipe) { return MaskReading{slope(1, 1, recipe.values[0])}; }},
        {"gradient", "Gradient magnitude", {}, gradient},
        {"emboss", "Emboss", {{"depth", 1, -10, 10, 0.05, 4}}, emboss},
        {"gabor", "Gabor", {sigma(2.5), {"wavelength", 6, 2, 128, 0.25, 32}, angle, {"phase", 0, 0, 360, 1}}, gabor},
        {"formula", "Formula in x and y", {size(7)}, formula, true},
    };
    return all;
}

}  // namespace passlens
