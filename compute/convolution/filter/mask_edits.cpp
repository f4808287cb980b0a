#include "filter/mask_edits.hpp"

#include <cmath>

namespace passlens {
namespace {

constexpr int max_scales_tried = 256;

void transform(Stage& stage, const std::function<Mask(const Mask&)>& change) {
    // The anchor goes wherever a weight in its place would.
    Mask marker{stage.mask.width, stage.mask.height, std::vector<double>(stage.mask.weights.size())};
    const cv::Point anchor = stage.pass().anchor;
    marker.at(anchor.x, anchor.y) = 1;
    marker = change(marker);
    const auto index = static_cast<int>(std::ranges::find(marker.weights, 1.0) - marker.weights.begin());
    const cv::Point moved(index % marker.width, index / marker.width);
    stage.anchor = moved == marker.centre() ? std::nullopt : std::optional(moved);
    stage.mask = change(stage.mask);
    if (stage.pair) stage.pair = change(*stage.pair);
}

Mask times(Mask mask, double factor, bool rounded = false) {
    for (double& weight : mask.weights) weight = (rounded ? std::round(weight * factor) : weight * factor) + 0.0;
    return mask;
}

Rounding rounded_at(const Stage& stage, double scale) {
    const double divisor = stage.pass().divisor;
    Rounding rounding{stage};
    Stage& whole = rounding.stage;
    whole.mask = times(stage.mask, scale, true);
    if (stage.pair) whole.pair = times(*stage.pair, scale, true);
    const bool balanced = sums_to_zero(stage.mask);
    if (balanced) whole.mask.at(whole.mask.centre().x, whole.mask.centre().y) -= whole.mask.sum();
    const double fitting =
        balanced || whole.mask.sum() == 0 ? divisor * scale : divisor * whole.mask.sum() / stage.mask.sum();
    whole.divisor = std::abs(fitting - std::round(fitting)) < 1e-6 || (balanced && std::abs(fitting) >= 1)
                        ? std::round(fitting)
                        : fitting;
    std::array<double, 2> excess{};
    for (size_t tap = 0; tap < stage.mask.weights.size(); ++tap) {
        const double error = whole.mask.weights[tap] / *whole.divisor - stage.mask.weights[tap] / divisor;
        rounding.weight_error = std::max(rounding.weight_error, std::abs(error));
        excess[error > 0 ? 1 : 0] += std::abs(error);
    }
    rounding.worst_error = std::max(excess[0], excess[1]);
    return rounding;
}

}  // namespace

void set_weight(Mask& mask, cv::Point cell, double weight, Symmetry lock) {
    const auto locked = [&](std::initializer_list<Symmetry> locks) { return std::ranges::count(locks, lock) > 0; };
    const cv::Point far(mask.width - 1 - cell.x, mask.height - 1 - cell.y);
    const bool odd = locked({Symmetry::odd_left_right, Symmetry::odd_top_bottom});
    std::vector<cv::Point> twins;
    if (locked({Symmetry::left_right, Symmetry::odd_left_right, Symmetry::both_axes, Symmetry::eightfold}))
        twins.emplace_back(far.x, cell.y);
    if (locked({Symmetry::top_bottom, Symmetry::odd_top_bottom, Symmetry::both_axes, Symmetry::eightfold}))
        twins.emplace_back(cell.x, far.y);
    if (locked({Symmetry::half_turn, Symmetry::both_axes, Symmetry::eightfold})) twins.push_back(far);
    if (lock == Symmetry::eightfold && mask.width == mask.height)
        twins.insert(twins.end(), {{cell.y, cell.x}, {far.y, cell.x}, {cell.y, far.x}, {far.y, far.x}});
    mask.at(cell.x, cell.y) = weight;
    for (const cv::Point twin : twins) mask.at(twin.x, twin.y) = !odd ? weight : twin == cell ? 0 : 0 - weight;
}

void rotate(Stage& stage) {
    transform(stage, &Mask::rotated);
}

void mirror(Stage& stage, bool top_for_bottom) {
    transform(stage, [&](const Mask& mask) { return top_for_bottom ? mask.flipped().mirrored() : mask.mirrored(); });
}

void transpose(Stage& stage) {
    transform(stage, &Mask::transposed);
}

bool sums_to_zero(const Mask& mask) {
    return std::abs(mask.sum()) <= 1e-9 * mask.absolute_sum();
}

void normalise(Stage& stage) {
    const double total = sums_to_zero(stage.mask) ? stage.mask.absolute_sum() / 2 : stage.mask.sum();
    if (total == 0) return;
    stage.mask = times(stage.mask, 1 / total);
    if (stage.pair) stage.pair = times(*stage.pair, 1 / total);
    stage.divisor = 1;
}

std::string Rounding::sentence() const {
    return fmt::format(
        "With whole weights over {:g}, no weight is off by more than {:.2g}, and no pass by more than {:.2g} levels of "
        "255.",
        stage.pass().divisor, weight_error, 255 * worst_error);
}

Rounding round_to_integers(const Stage& stage, int largest) {
    const double peak = cv::norm(stage.mask.weights, cv::NORM_INF);
    if (peak == 0) return {stage};
    std::optional<Rounding> best;
    // Scales that make the largest weight whole, and, for a mask whose sum cannot fix the divisor, that make the
    // divisor whole.
    const int step = cv::divUp(largest, max_scales_tried);
    for (int top = (largest - 1) % step + 1; top <= largest; top += step)
        for (const double scale :
             {top / peak, std::floor(top / peak * std::abs(stage.pass().divisor)) / std::abs(stage.pass().divisor)}) {
            if (scale == 0) continue;
            const Rounding tried = rounded_at(stage, scale);
            const bool fits = cv::norm(tried.stage.mask.weights, cv::NORM_INF) <= largest && tried.stage.divisor != 0.0;
            if (fits && (!best || tried.worst_error < best->worst_error - 1e-12)) best = tried;
        }
    if (!best) throw InputError("No mask with weights up to {} is close to this one. Allow larger weights.", largest);
    return *best;
}

}  // namespace passlens
