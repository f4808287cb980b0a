#include "compare/causes.hpp"

#include <fmt/ranges.h>

#include "compare/evidence.hpp"
#include "filter/chain.hpp"

namespace passlens {
namespace {

struct Suspect {
    std::string_view kind;
    Hypothesis* hypothesis;
    int cost;  ///< 0 only looks at the right result, 1 filters once, 2 a few times, and 3 dozens of times.
};

/// In the order in which they are named.
constexpr Suspect suspects[] = {{"border-rule", wrong_border, 2},
                                {"mask-flipped", flipped_mask, 1},
                                {"mask-transposed", transposed_mask, 1},
                                {"truncated", truncated_result, 1},
                                {"wrapped", wrapped_result, 2},
                                {"channel-order", wrong_channel_order, 0},
                                {"axes-swapped", swapped_axes, 1},
                                {"alpha-rule", wrong_alpha, 1},
                                {"pass-count", wrong_pass_count, 1},
                                {"gain", wrong_gain, 3},
                                {"bias", wrong_bias, 3},
                                {"shift", shifted_result, 1},
                                {"pitch", wrong_pitch, 3},
                                {"partial", partial_result, 0}};

constexpr int min_groups_a_side = 3;
constexpr double min_contrast = 2;
constexpr double chance_spreads = 14;

double median_of(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// How many times larger the errors are at one place within a period than at another, along a line of sums.
double contrast_at(const cv::Mat& sums, int period) {
    const int periods = static_cast<int>(sums.total()) / period;
    if (periods < min_groups_a_side) return 0;
    // Medians, so that one line of errors, such as the image's own border, makes no pattern.
    std::vector<double> medians;
    for (int phase = 0; phase < period; ++phase) {
        std::vector<double> values;
        for (int index = 0; index < periods; ++index) values.push_back(sums.at<double>(index * period + phase));
        medians.push_back(median_of(values));
    }
    std::vector<double> deviations;
    for (int index = 0; index < periods * period; ++index)
        deviations.push_back(std::abs(sums.at<double>(index) - medians[index % period]));
    const auto [least, most] = std::ranges::minmax(medians);
    const double chance = chance_spreads * median_of(deviations) / std::sqrt(periods);
    return most - least > chance ? most / std::max(least, most / 100) : 0;
}

}  // namespace

std::string CauseSearch::cut_short_sentence() const {
    return fmt::format("The search for causes was cut short. A smaller image or fewer passes leave time for: {}.",
                       fmt::join(untried, ", "));
}

CauseSearch search_causes(const cv::Mat& input, const std::vector<Stage>& stages, const cv::Mat& picture,
                          const Control& control, const Envelope& right) {
    std::vector<Stage> active = stages;
    std::erase_if(active, [](const Stage& stage) { return stage.active_passes() == 0; });
    if (active.empty()) active.emplace_back();
    std::vector<Suspect> by_cost(std::begin(suspects), std::end(suspects));
    std::ranges::stable_sort(by_cost, {}, &Suspect::cost);
    CauseSearch search;
    auto next = by_cost.begin();
    try {
        const Evidence evidence(input, active, picture, control, right);
        if (cv::countNonZero(evidence.wrong) == 0) return search;
        for (; next != by_cost.end(); ++next) try {
                control.check();
                if (auto message = next->hypothesis(evidence))
                    search.causes.push_back({std::string(next->kind), std::move(*message)});
            } catch (const InputError&) {
                continue;  // The hypothesis needs a stage that is out of range.
            }
    } catch (const Incomplete&) {
        for (; next != by_cost.end(); ++next) search.untried.emplace_back(next->kind);
    }
    std::ranges::sort(search.causes, {},
                      [](const Cause& cause) { return std::ranges::find(suspects, cause.kind, &Suspect::kind); });
    return search;
}

std::optional<cv::Size> errors_follow_groups(const cv::Mat& reference, const cv::Mat& picture,
                                             std::optional<cv::Size> group) {
    cv::Mat errors;
    cv::absdiff(reference.reshape(1), picture.reshape(1), errors);
    errors.convertTo(errors, CV_32F);
    cv::patchNaNs(errors, 1);
    cv::Mat per_pixel;
    cv::reduce(errors.reshape(1, static_cast<int>(picture.total())), per_pixel, 1, cv::REDUCE_MAX);
    per_pixel = per_pixel.reshape(1, picture.rows);
    // A handful of errors in a column can fall anywhere by chance.
    if (cv::countNonZero(per_pixel) < 2 * (picture.rows + picture.cols)) return std::nullopt;
    per_pixel = cv::min(per_pixel, cv::mean(per_pixel, per_pixel > 0)[0]);
    cv::Mat columns;
    cv::Mat rows;
    cv::reduce(per_pixel, columns, 0, cv::REDUCE_SUM, CV_64F);
    cv::reduce(per_pixel, rows, 1, cv::REDUCE_SUM, CV_64F);
    const auto contrast = [&](cv::Size size) {
        return std::min(contrast_at(columns, size.width), contrast_at(rows, size.height));
    };
    std::optional<cv::Size> best;
    for (const cv::Size size :
         group ? std::vector{*group} : std::vector<cv::Size>{{8, 8}, {16, 8}, {16, 16}, {32, 8}, {32, 16}, {32, 32}})
        if (contrast(size) >= std::max(min_contrast, best ? 1.5 * contrast(*best) : 0)) best = size;
    return best;
}

}  // namespace passlens
