#include "compare/envelope.hpp"

#include <cfloat>
#include <cmath>
#include <span>

#include "filter/pixels.hpp"
#include "filter/spread.hpp"
#include "reference/bands.hpp"
#include "reference/reference.hpp"
#include "reference/sums.hpp"

namespace passlens {
namespace {

constexpr double unit_roundoff = 0x1p-24;
/// Besides one a tap: the weights, the division, the bias, and conversions to and from normalised samples.
constexpr double other_roundings = 12;
constexpr double infinity = std::numeric_limits<double>::infinity();

std::span<double> samples_of(cv::Mat& doubles) {
    return {doubles.ptr<double>(), doubles.total() * doubles.channels()};
}

/// The pass with |weight / divisor| for weights, which bounds how an error in its input spreads.
Pass magnitudes_of(Pass pass) {
    for (size_t tap = 0; double& weight : pass.mask.weights)
        weight = (std::abs(weight) + (pass.pair ? std::abs(pass.pair->weights[tap++]) : 0)) / std::abs(pass.divisor);
    return pass;
}

/// `spread` is the error that a sample may get from outside its window, for each unit of weight.
Envelope one_pass_later(const cv::Mat& low, const cv::Mat& high, const Pass& pass, double spread,
                        const Control& control) {
    const double gamma = (static_cast<double>(pass.mask.weights.size()) + other_roundings) * unit_roundoff;
    cv::Mat middle;
    cv::Mat slack;
    low.convertTo(middle, CV_64F);
    high.convertTo(slack, CV_64F);
    const auto middles = samples_of(middle);
    const auto slacks = samples_of(slack);
    double largest = 0;
    for (size_t i = 0; i < middles.size(); ++i) {
        const double lowest = middles[i];
        const double highest = slacks[i];
        const double magnitude = std::max(std::abs(lowest), std::abs(highest));
        middles[i] = (lowest + highest) / 2;
        slacks[i] = (highest - lowest) / 2 + gamma * magnitude + FLT_MIN;  // Devices may flush subnormals.
        largest = std::max(largest, magnitude);
    }

    const Pass magnitudes = magnitudes_of(pass);

    const double transform_error = window_sum_error(middle, pass);
    // The squares of a magnitude leave a float's range at the square root of its ends.
    const double largest_sum = pass.pair ? std::sqrt(FLT_MAX) / 2 : FLT_MAX;
    const double everywhere = (pass.pair ? 2 * std::sqrt(FLT_MIN) : 0) + gamma * std::abs(pass.bias) +
                              FLT_MIN * static_cast<double>(pass.mask.weights.size()) +
                              ((transform_error > 0 ? transform_error * largest : 0) + spread) * magnitudes.mask.sum();
    cv::Mat from = unrounded_pass(middle, pass, control);
    cv::Mat to = window_sums(slack, magnitudes, control);
    const auto lows = samples_of(from);
    const auto highs = samples_of(to);
    for (size_t i = 0; i < lows.size(); ++i) {
        const double centre = lows[i];
        const double radius = highs[i] + everywhere;
        // With NaN or infinity in the window, or a sum that may overflow on the way, the order decides the result.
        const bool bounded = radius < gamma * largest_sum && std::isfinite(centre);
        lows[i] = bounded ? centre - radius : -infinity;
        highs[i] = bounded ? centre + radius : infinity;
    }

    Envelope next{cv::Mat(low.size(), low.type()), cv::Mat(low.size(), low.type())};
    round_to_depth(from, next.low);
    round_to_depth(to, next.high);
    copy_unfiltered(low, pass, next.low);
    copy_unfiltered(high, pass, next.high);
    return next;
}

}  // namespace

Envelope Envelope::after(const Pass& pass, bool is_tame, const Control& control) const {
    double spread = 0;
    if (is_tame && pass.mask.weights.size() >= min_spreading_taps)
        spread = spread_error * (low.depth() != CV_32F
                                     ? full_scale(low.depth())
                                     : std::max(cv::norm(low, cv::NORM_INF), cv::norm(high, cv::NORM_INF)));
    Envelope next{cv::Mat(low.size(), low.type()), cv::Mat(low.size(), low.type())};
    for (const Band& band : bands_of(low, pass)) {
        const Envelope part =
            one_pass_later(band.cut_from(low), band.cut_from(high), pass, std::isfinite(spread) ? spread : 0, control);
        band.own_rows(part.low).copyTo(next.low.rowRange(band.rows));
        band.own_rows(part.high).copyTo(next.high.rowRange(band.rows));
    }
    return next;
}

cv::Mat Envelope::outside(const cv::Mat& image) const {
    const cv::Mat got = image.reshape(1);
    const cv::Mat lowest = low.reshape(1);
    const cv::Mat highest = high.reshape(1);
    cv::Mat inside = (got >= lowest) & (got <= highest);
    if (image.depth() == CV_32F) {
        // NaN is inside where nothing is known, and where NaN passed through.
        const cv::Mat passed_nan = ~(lowest <= highest) & ~(got >= -infinity);
        inside |= ((lowest < -FLT_MAX) & (highest > FLT_MAX)) | passed_nan;
    }
    return any_channel(~inside, image.channels());
}

cv::Mat any_channel(const cv::Mat& samples, int channels) {
    if (channels == 1) return samples;
    std::vector<cv::Mat> planes;
    cv::split(samples.reshape(channels), planes);
    for (int c = 1; c < channels; ++c) planes[0] |= planes[c];
    return planes[0];
}

}  // namespace passlens
