#include "filter/stage.hpp"

#include <cfloat>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace passlens {
namespace {

constexpr double max_exact_absolute_sum = 16'384;
/// Keeps every sum over an integer image inside a float's range.
constexpr double max_magnitude = 1e30;

bool is_whole(double value) {
    return value == std::rint(value);
}

/// Decimal weights that cancel on paper, as 0.1 + 0.2 - 0.3, leave a residue that must not become a divisor.
double automatic_divisor(const Mask& mask) {
    const double sum = mask.sum();
    const double residue = mask.absolute_sum() * DBL_EPSILON * static_cast<double>(mask.weights.size());
    return std::abs(sum) <= residue ? 1 : sum;
}

}  // namespace

double Mask::sum() const {
    return std::accumulate(weights.begin(), weights.end(), 0.0);
}

double Mask::absolute_sum() const {
    return cv::norm(weights, cv::NORM_L1);
}

bool Mask::is_integer() const {
    return std::ranges::all_of(weights, is_whole);
}

Mask Mask::flipped() const {
    return {width, height, {weights.rbegin(), weights.rend()}};
}

Mask Mask::transposed() const {
    Mask result{height, width, weights};
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) result.at(y, x) = at(x, y);
    return result;
}

Mask Mask::mirrored() const {
    Mask result = *this;
    for (auto row = result.weights.begin(); row != result.weights.end(); row += width) std::reverse(row, row + width);
    return result;
}

Mask Mask::rotated() const {
    return transposed().mirrored();
}

Mask Mask::resized(int new_width, int new_height) const {
    Mask result{new_width, new_height, std::vector<double>(new_width * new_height)};
    const cv::Point shift = result.centre() - centre();
    const cv::Rect kept = cv::Rect(0, 0, width, height) & cv::Rect(-shift, cv::Size(new_width, new_height));
    for (int y = kept.y; y < kept.br().y; ++y)
        for (int x = kept.x; x < kept.br().x; ++x) result.at(x + shift.x, y + shift.y) = at(x, y);
    return result;
}

bool Pass::is_exact(int depth) const {
    return depth == CV_8U && !pair && !weighs_colours() && mask.is_integer() &&
           mask.absolute_sum() <= max_exact_absolute_sum && is_whole(divisor) && is_whole(bias);
}

Pass Stage::pass(bool on_transparency) const {
    const bool mixes = on_transparency && mask.weights.size() > 1;
    return {flip ? mask.flipped() : mask,
            anchor.value_or(mask.centre()),
            divisor ? *divisor : automatic_divisor(mask),
            bias,
            border,
            alpha == Alpha::weight && !mixes ? Alpha::keep : alpha,
            pair && flip ? pair->flipped() : pair};
}

void validate_mask_size(int64_t width, int64_t height) {
    if (width < 1 || height < 1 || width > max_mask_side || height > max_mask_side)
        throw InputError("The mask is {0}x{1}. Use a size from 1x1 to {2}x{2}.", width, height, max_mask_side);
}

void validate(const Stage& stage) {
    const Mask& mask = stage.mask;
    validate_mask_size(mask.width, mask.height);
    if (stage.pair && (stage.pair->width != mask.width || stage.pair->height != mask.height))
        throw InputError("The second mask is {}x{}, and the first {}x{}. Make them the same size.", stage.pair->width,
                         stage.pair->height, mask.width, mask.height);
    if (stage.divisor == 0.0) throw InputError("The divisor is zero. Use another number, or \"auto\".");
    if (stage.passes < 0 || stage.passes > max_passes)
        throw InputError("A stage has 0 to {} passes, not {}.", fmt::group_digits(max_passes), stage.passes);
    const Pass pass = stage.pass();
    if (!cv::Rect(0, 0, mask.width, mask.height).contains(pass.anchor))
        throw InputError("The anchor ({}, {}) is outside the {}x{} mask. Count x and y from 0.", pass.anchor.x,
                         pass.anchor.y, mask.width, mask.height);
    const bool in_range =
        std::isfinite(pass.divisor) && std::abs(pass.bias) <= max_magnitude &&
        (mask.absolute_sum() + (stage.pair ? stage.pair->absolute_sum() : 0)) / std::abs(pass.divisor) <= max_magnitude;
    if (!in_range)
        throw InputError("The bias, and the weights over the divisor, must be numbers up to {:g}.", max_magnitude);
}

void validate(const std::vector<Stage>& stages) {
    if (stages.size() > max_stages)
        throw InputError("A filter has up to {} stages, not {}.", max_stages, stages.size());
    for (const Stage& stage : stages) validate(stage);
}

std::optional<double> parse_divisor(std::string_view text) {
    if (lower_case(trimmed(text)) == "auto") return std::nullopt;
    if (const auto number = parse_number(text)) return number;
    throw InputError("The divisor \"{}\" is neither a number nor \"auto\".", text);
}

}  // namespace passlens
