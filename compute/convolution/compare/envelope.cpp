#include "compare/envelope.hpp"

#include <cfloat>
#include <cmath>
#include <span>

#include "filter/alpha.hpp"
#include "filter/bands.hpp"
#include "filter/pixels.hpp"
#include "filter/spread.hpp"
#include "reference/reference.hpp"
#include "reference/sums.hpp"

namespace passlens {
namespace {

/// Stands in for a black sample's size: all but this share of the other samples are brighter.
constexpr double dark_share = 0.01;

std::span<double> samples_of(cv::Mat& doubles) {
    return {doubles.ptr<double>(), doubles.total() * doubles.channels()};
}

/// The pass with |weight / divisor| for weights, which bounds how an error in its input spreads.
Pass magnitudes_of(Pass pass) {
    for (size_t tap = 0; double& weight : pass.mask.weights)
        weight = (std::abs(weight) + (pass.pair ? std::abs(pass.pair->weights[tap++]) : 0)) / std::abs(pass.divisor);
    return pass;
}

/// How far errors of these sizes can move each result. Where colours are weighted, `picture` has their alphas.
cv::Mat carried_through(const cv::Mat& errors, const cv::Mat& picture, const Pass& pass, const Control& control) {
    const Pass magnitudes = magnitudes_of(pass);
    if (!pass.weighs_colours()) return window_sums(errors, magnitudes, control);
    cv::Mat weighted = errors.clone();
    const int alpha_to_alpha[] = {errors.channels() - 1, errors.channels() - 1};
    cv::mixChannels(&picture, 1, &weighted, 1, alpha_to_alpha, 1);
    return unrounded_pass(
        weighted, {magnitudes.mask, pass.anchor, 1 / weighing_gain(pass), 0, pass.border, Alpha::weight}, control);
}

/// A map of the samples of pixels that cannot be seen.
cv::Mat hidden_samples(const cv::Mat& image) {
    cv::Mat alpha;
    cv::extractChannel(image, alpha, image.channels() - 1);
    cv::Mat hidden;
    cv::merge(std::vector<cv::Mat>(image.channels(), ~(alpha > 0)), hidden);
    return hidden;
}

/// The error that a transform may bring to a sample from outside its window.
struct Spread {
    double most = 0;   ///< For each unit of weight.
    double share = 0;  ///< Of the window's own magnitudes, if that limits it too.
    double dark = 0;   ///< What a sample that may be black counts as there.
};

Spread spread_of(const Envelope& envelope, const Pass& pass, const Allowance& allowance) {
    if (pass.mask.weights.size() < min_spreading_taps) return {};
    if (envelope.low.depth() != CV_32F) return {spread_error * full_scale(envelope.low.depth())};
    cv::Mat magnitudes;
    cv::max(finite_magnitudes(envelope.low), finite_magnitudes(envelope.high), magnitudes);
    const double peak = cv::norm(magnitudes, cv::NORM_INF);
    magnitudes.reshape(1).setTo(0, (envelope.low.reshape(1) <= 0) & (envelope.high.reshape(1) >= 0));
    return {spread_error * peak, allowance.spread_share, magnitude_quantile(magnitudes, dark_share)};
}

/// The range of the finite results. Those take no part of a NaN or an infinity, so such samples count as 0.
Envelope one_pass_later(const cv::Mat& low, const cv::Mat& high, const Pass& pass, double roundoff,
                        const Spread& spread, const Control& control) {
    cv::Mat middle;
    cv::Mat slack;
    low.convertTo(middle, CV_64F);
    high.convertTo(slack, CV_64F);
    const auto middles = samples_of(middle);
    const auto slacks = samples_of(slack);
    cv::Mat sizes(spread.share > 0 ? low.size() : cv::Size(), middle.type());
    double largest = 0;
    for (size_t i = 0; i < middles.size(); ++i) {
        const bool may_be_finite = middles[i] <= FLT_MAX && slacks[i] >= -FLT_MAX;
        const double lowest = may_be_finite ? std::max<double>(middles[i], -FLT_MAX) : 0;
        const double highest = may_be_finite ? std::min<double>(slacks[i], FLT_MAX) : 0;
        const double magnitude = std::max(-lowest, highest);
        middles[i] = (lowest + highest) / 2;
        // Devices may flush subnormals.
        slacks[i] = (highest - lowest) / 2 + roundoff * magnitude + FLT_MIN;
        largest = std::max(largest, magnitude);
        if (!sizes.empty()) sizes.ptr<double>()[i] = std::max(magnitude, lowest <= 0 && highest >= 0 ? spread.dark : 0);
    }

    const Pass magnitudes = magnitudes_of(pass);
    // The squares of a magnitude leave a float's range at the square root of its ends.
    const double everywhere = (pass.pair ? 2 * std::sqrt(FLT_MIN) : 0) + roundoff * std::abs(pass.bias) +
                              FLT_MIN * static_cast<double>(pass.mask.weights.size()) +
                              window_sum_error(middle, pass) * largest * magnitudes.mask.sum();
    cv::Mat from = unrounded_pass(middle, pass, control);
    cv::Mat to = carried_through(slack, middle, pass, control);
    if (!sizes.empty()) sizes = carried_through(sizes, middle, pass, control);
    const double most_spread = spread.most * magnitudes.mask.sum();
    const auto lows = samples_of(from);
    const auto highs = samples_of(to);
    for (size_t i = 0; i < lows.size(); ++i) {
        const double centre = lows[i];
        const double radius =
            highs[i] + everywhere +
            (sizes.empty() ? most_spread : std::clamp(spread.share * sizes.ptr<double>()[i], 0.0, most_spread));
        lows[i] = centre - radius;
        highs[i] = centre + radius;
    }

    Envelope next{cv::Mat(low.size(), low.type()), cv::Mat(low.size(), low.type())};
    round_to_depth(from, next.low);
    round_to_depth(to, next.high);
    return next;
}

/// The map of the samples that have a marked one in their window: anywhere, or under a weight that counts.
cv::Mat reached_by(const cv::Mat& marks, int channels, const Pass& pass, bool under_zeros, const Control& control) {
    if (cv::countNonZero(marks) == 0) return marks.clone();
    Pass counting = magnitudes_of(pass);
    for (double& weight : counting.mask.weights) weight = under_zeros || weight >= FLT_MIN ? 1 : 0;
    return window_sums(marks.reshape(channels), counting, control).reshape(1) > 0;
}

/// Adds to `next` where NaN and infinity may be, and where one of them must.
void follow_non_finite(const Envelope& now, const Pass& pass, Envelope& next, const Control& control) {
    const int channels = now.low.channels();
    const cv::Mat lowest = now.low.reshape(1);
    const cv::Mat highest = now.high.reshape(1);
    // A sum may overflow before it is divided, and a magnitude when it is squared.
    const double gain = magnitudes_of(pass).mask.sum() * std::max(1.0, std::abs(pass.divisor));
    const double safe = std::min<double>(FLT_MAX, (pass.pair ? std::sqrt(FLT_MAX) : FLT_MAX) / (2 * gain));
    cv::Mat infinite = (lowest < -safe) | (highest > safe);
    if (!now.maybe_infinite.empty()) infinite |= now.maybe_infinite;
    const cv::Mat never_finite = ~((lowest <= FLT_MAX) & (highest >= -FLT_MAX));
    cv::Mat nan = infinite | never_finite;
    if (!now.maybe_nan.empty()) nan |= now.maybe_nan;
    if (cv::countNonZero(nan) == 0) return;

    for (auto [before, after] : {std::pair(&nan, &next.maybe_nan), std::pair(&infinite, &next.maybe_infinite)}) {
        *after = reached_by(*before, channels, pass, true, control);
        cv::Mat as_image = after->reshape(channels);
        copy_unfiltered(before->reshape(channels), pass, as_image);
    }
    const cv::Mat lost = reached_by(never_finite, channels, pass, false, control);
    for (const cv::Mat& side : {next.low, next.high}) side.reshape(1).setTo(NAN, lost);
}

Envelope after_all_samples(const Envelope& now, const Pass& pass, const Allowance& allowance, const Control& control) {
    const cv::Mat& low = now.low;
    const cv::Mat& high = now.high;
    const Spread spread = spread_of(now, pass, allowance);
    Envelope next{cv::Mat(low.size(), low.type()), cv::Mat(low.size(), low.type())};
    for (const Band& band : bands_of(low, pass)) {
        const Envelope part =
            one_pass_later(band.cut_from(low), band.cut_from(high), pass, allowance.roundoff, spread, control);
        band.own_rows(part.low).copyTo(next.low.rowRange(band.rows));
        band.own_rows(part.high).copyTo(next.high.rowRange(band.rows));
    }
    if (low.depth() == CV_32F) follow_non_finite(now, pass, next, control);
    copy_unfiltered(low, pass, next.low);
    copy_unfiltered(high, pass, next.high);
    return next;
}

}  // namespace

Envelope Envelope::after(const Pass& pass, const Allowance& allowance, const Control& control) const {
    if (!pass.weighs_colours()) return after_all_samples(*this, pass, allowance, control);
    // Hidden colours stay as they are and reach nothing, whatever they hold.
    const cv::Mat hidden = hidden_samples(high);
    Envelope seen{low.clone(), high.clone(), maybe_nan, maybe_infinite};
    for (const cv::Mat& side : {seen.low, seen.high}) side.reshape(1).setTo(0, hidden.reshape(1));
    // The sum of the colours rounds, and so does that of the alphas which divides it.
    Envelope next = after_all_samples(seen, pass, {2 * allowance.roundoff, 2 * allowance.spread_share}, control);
    low.copyTo(next.low, hidden);
    high.copyTo(next.high, hidden);
    return next;
}

cv::Mat Envelope::samples_outside(const cv::Mat& image) const {
    const cv::Mat got = image.reshape(1);
    const cv::Mat lowest = low.reshape(1);
    const cv::Mat highest = high.reshape(1);
    cv::Mat inside = (got >= lowest) & (got <= highest);
    if (image.depth() == CV_32F) {
        const cv::Mat is_nan = ~(got >= -std::numeric_limits<double>::infinity());
        inside |= is_nan & ~(lowest <= highest);
        if (!maybe_nan.empty()) inside |= (is_nan & maybe_nan) | (~is_nan & ~finite_samples(got) & maybe_infinite);
    }
    return ~inside;
}

}  // namespace passlens
