#include "analysis/picture_analysis.hpp"

#include <cfloat>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "analysis/unclipped.hpp"
#include "filter/bands.hpp"
#include "filter/pixels.hpp"
#include "reference/reference.hpp"
#include "reference/sums.hpp"

namespace passlens {
namespace {

constexpr int histogram_bins = 256;

/// An average of values in range stays in range.
bool cannot_clip(const Pass& pass) {
    return !pass.pair && pass.bias == 0 && pass.mask.sum() / pass.divisor <= 1 + 1e-9 &&
           std::ranges::all_of(pass.mask.weights, [&](double weight) { return weight / pass.divisor >= 0; });
}

/// The pass's value at one pixel, with the colours in its window weighted by their alphas.
double weighted_value(const cv::Mat& before, const Pass& pass, cv::Point pixel, int channel) {
    cv::Mat window;
    window_at(before, pass, pixel).convertTo(window, before.depth());
    return unrounded_pass(window, pass).ptr<double>(pass.anchor.y, pass.anchor.x)[channel];
}

}  // namespace

std::vector<double> clipped_shares(const cv::Mat& input, const Chain& chain, int most, const Control& control) {
    std::vector<double> shares(std::min(most, chain.last_frame()));
    const bool floats = input.depth() == CV_32F;
    int last_doubtful = floats && !cv::checkRange(input, true, nullptr, 0, 1 + 1e-6) ? most : 0;
    for (const Chain::Span& span : chain.spans())
        if (!cannot_clip(span.pass)) last_doubtful = floats ? most : span.last;
    cv::Mat frame = input;
    for (int index = 1; index <= std::min<int>(last_doubtful, shares.size()); ++index) {
        const Pass& pass = chain.span_making(index).pass;
        const cv::Mat next(input.size(), input.type());
        for (const Band& band : bands_of(frame, pass)) {
            const cv::Mat values = band.own_rows(unclipped_pass(band.cut_from(frame), pass, control));
            shares[index - 1] += cv::countNonZero(clips_of(values, input.depth())) / static_cast<double>(input.total());
            round_to_depth(values, next.rowRange(band.rows));
        }
        frame = next;
    }
    return shares;
}

Arithmetic arithmetic_at(const cv::Mat& before, const Pass& pass, cv::Point pixel, int channel) {
    Arithmetic made;
    cv::extractChannel(window_at(before, pass, pixel), made.window, channel);
    const auto sum_with = [&](const Mask& mask) {
        return made.window.dot(cv::Mat(mask.weights).reshape(1, mask.height));
    };
    made.sum = sum_with(pass.mask);
    made.steps = fmt::format("Sum: {:.7g}", made.sum);
    double value = made.sum;
    if (pass.pair) {
        made.second_sum = sum_with(*pass.pair);
        value = std::hypot(made.sum, *made.second_sum);
        made.steps += fmt::format("\nSecond mask: {:.7g}\nMagnitude: {:.7g}", *made.second_sum, value);
    }
    value /= pass.pair ? std::abs(pass.divisor) : pass.divisor;
    if (pass.divisor != 1) made.steps += fmt::format("\n÷ {:.7g} = {:.7g}", pass.divisor, value);
    if (pass.weighs_colours()) {
        value = weighted_value(before, pass, pixel, channel) - pass.bias;
        made.steps += fmt::format("\nWith each colour weighted by its alpha: {:.7g}", value);
    }
    made.unrounded = made.result = value + pass.bias;
    if (pass.bias != 0) made.steps += fmt::format("\n{:+g} = {:.7g}", pass.bias, made.unrounded);

    const cv::Rect window(pixel - pass.anchor, made.window.size());
    const bool is_alpha = pass.keeps_alpha(before.channels()) && channel == before.channels() - 1;
    const bool is_hidden = pass.weighs_colours() && !(samples_at(before, pixel).back() > 0);
    if (is_alpha || is_hidden || (pass.border == Border::keep && (window & cv::Rect({}, before.size())) != window)) {
        made.result = samples_at(before, pixel)[channel];
        made.steps = fmt::format("{}, so it stays {:.7g}",
                                 is_alpha    ? "Alpha passes through"
                                 : is_hidden ? "The pixel is transparent"
                                             : "The window leaves the image and the border is \"keep\"",
                                 made.result);
    } else if (before.depth() != CV_32F) {
        const double rounded = std::nearbyint(made.unrounded) + 0.0;
        made.result = std::clamp(rounded, 0.0, full_scale(before.depth()));
        made.steps += fmt::format("\nRounded{}: {:g}",
                                  std::abs(rounded - made.unrounded) == 0.5 ? " (a tie goes to even)" : "", rounded);
        if (made.result != rounded) made.steps += fmt::format("\nSaturated: {:g}", made.result);
    }
    return made;
}

Measurements measure_region(const cv::Mat& picture, const cv::Mat& baseline, cv::Rect region, int row) {
    region &= cv::Rect({}, picture.size());
    Measurements all{.range = {0, full_scale(picture.depth()) + (picture.depth() == CV_32F ? 0 : 1)}};
    if (region.empty()) return all;
    std::vector<cv::Mat> planes;
    cv::split(picture(region), planes);
    for (const cv::Mat& plane : planes) {
        ChannelStatistics& channel = all.channels.emplace_back();
        const cv::Mat finite = picture.depth() == CV_32F ? cv::Mat(cv::abs(plane) <= FLT_MAX) : cv::Mat();
        channel.not_finite = finite.empty() ? 0 : static_cast<int64_t>(plane.total()) - cv::countNonZero(finite);
        cv::minMaxLoc(plane, &channel.least, &channel.most, nullptr, nullptr, finite);
        cv::Scalar mean;
        cv::Scalar deviation;
        cv::meanStdDev(plane, mean, deviation, finite);
        channel.mean = mean[0];
        channel.deviation = deviation[0];
        plane.row(std::clamp(row - region.y, 0, plane.rows - 1)).convertTo(channel.profile, CV_64F);
        all.range = {std::min(all.range.first, channel.least), std::max(all.range.second, channel.most)};
    }
    const std::vector<float> bounds{
        static_cast<float>(all.range.first),
        std::nextafter(static_cast<float>(all.range.second),
                       picture.depth() == CV_32F ? FLT_MAX : static_cast<float>(all.range.second))};
    for (size_t index = 0; index < planes.size(); ++index) {
        cv::Mat counts;
        cv::calcHist(std::vector{planes[index]}, {0}, cv::noArray(), counts, {histogram_bins}, bounds);
        counts.reshape(1, 1).convertTo(all.channels[index].histogram, CV_64F);
    }
    if (baseline.empty()) return all;
    all.max_error = cv::norm(picture(region), baseline(region), cv::NORM_INF);
    all.psnr = *all.max_error == 0 ? std::numeric_limits<double>::infinity()
                                   : cv::PSNR(picture(region), baseline(region), full_scale(picture.depth()));
    return all;
}

}  // namespace passlens
