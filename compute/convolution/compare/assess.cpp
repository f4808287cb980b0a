#include "compare/assess.hpp"

#include <cfloat>

#include "compare/roundoff.hpp"
#include "compare/twins.hpp"
#include "filter/pixels.hpp"

namespace passlens {
namespace {

/// Half an 8-bit level.
constexpr double visible_share = 0x1p-9;
/// Ties that all go up move a long blur by this many levels.
constexpr double unseen_levels = 4;
/// What is left of the input's size where terms cancel to nothing.
constexpr double residue_share = 0x1p-16;
constexpr double past_a_tie = 1e-7;
constexpr double bright_share = 0.75;
/// Fewer samples can lean any way by chance.
constexpr int min_telling_samples = 32;
/// How much nearer a picture must be to a mistake's result than to the right one.
constexpr double telling_nearness = 0.35;

constexpr std::string_view amplified =
    "These passes can amplify rounding as much. Compare fewer passes, or a filter with less gain.";

double distance_between(const cv::Mat& one, const cv::Mat& other) {
    return cv::sum(finite_errors(one, other))[0];
}

/// How large the terms of a sum get for each unit of input, leaving out what passes do to each other's errors.
double gain_of(const Stretch& stretch) {
    double largest = 1;
    double damping = 1;
    for (const Pass* pass : stretch.passes) {
        const double gain = pass->mask.absolute_sum() / std::abs(pass->divisor);
        largest = std::max(largest, gain);
        damping *= std::min(gain, 1.0);
    }
    return largest * damping;
}

/// A map of the least error that a person would notice.
cv::Mat visible_errors(const Stretch& stretch, const cv::Mat& reference) {
    if (reference.depth() != CV_32F)
        return {reference.reshape(1).size(), CV_32F,
                cv::Scalar(std::max(unseen_levels, visible_share * full_scale(reference.depth())))};
    const auto size_of = [](const cv::Mat& image) -> cv::Mat {
        return cv::max(nearby_magnitudes(image, 2), magnitude_quantile(image, bright_share));
    };
    return visible_share * size_of(reference) + residue_share * gain_of(stretch) * size_of(stretch.start) + FLT_MIN;
}

int count_levels(const cv::Mat& picture) {
    cv::Mat is_used = cv::Mat::zeros(1, 1 << 16, CV_8U);
    for (const uint16_t level : cv::Mat_<uint16_t>(picture.reshape(1))) is_used.at<uint8_t>(level) = 1;
    return cv::countNonZero(is_used);
}

/// Rounding goes both ways, ties apart. Where a long sum's bound spans a level, only that tells it from truncation.
bool leans_one_way(const Stretch& stretch, const Bound& bound, const cv::Mat& reference, const cv::Mat& picture,
                   const Control& control) {
    constexpr double least_lean = 0.15;
    constexpr double to_the_letter = 0.05;
    constexpr double ties_too = 0.1;
    constexpr double nearly_half = 0.4999;
    if (reference.depth() == CV_32F || picture.total() < min_telling_samples) return false;
    const double lean = cv::mean(picture.reshape(1))[0] - cv::mean(reference.reshape(1))[0];
    const double honest_lean =
        std::ranges::max(bound.measured) * gain_of(stretch) * magnitude_quantile(stretch.start, bright_share);
    if (std::abs(lean) < least_lean) return false;
    // Where float loops lean by themselves, only truncation to the letter tells, and not on a few flat areas.
    const bool loops_lean = honest_lean > nearly_half / 2;
    if (loops_lean && count_levels(picture) < min_telling_samples) return false;
    const auto distance_to = [&](double nudge) {
        return distance_between(picture, stretch.result(control, std::copysign(nudge, lean)));
    };
    const double to_right = distance_to(ties_too);
    return to_right >= min_telling_samples &&
           distance_to(nearly_half) < (loops_lean ? to_the_letter : telling_nearness) * to_right;
}

/// Late in a long blur, a pass changes less than the bound has grown by.
bool is_a_pass_off(const Stretch& stretch, const cv::Mat& reference, const cv::Mat& picture, const Control& control) {
    const cv::Mat errors = finite_errors(picture, reference);
    if (stretch.passes.size() < 2 || cv::countNonZero(errors) < min_telling_samples) return false;
    const double to_right = cv::sum(errors)[0];
    Stretch more = stretch;
    more.start = reference;
    more.passes = {stretch.passes.back()};
    const cv::Mat next = more.result(control);
    // Only an error about as large as a pass's change is worth the run with one fewer.
    const double change = distance_between(next, reference);
    if (to_right < telling_nearness * change) return false;
    Stretch fewer = stretch;
    fewer.passes.pop_back();
    const double nearest = std::min(distance_between(picture, next), distance_between(picture, fewer.result(control)));
    // Floats that have come to rest still drift in their last digits, a pass at a time.
    const double drift = picture.depth() == CV_32F
                             ? worst_roundoff(*more.passes[0]) * cv::sum(finite_magnitudes(reference).reshape(1))[0]
                             : 0;
    return to_right > drift && nearest < telling_nearness * telling_nearness * to_right;
}

/// Why the samples that are not finite on one side, or on both, leave the picture unjudged, if they do.
std::string doubt_about_non_finite(const Stretch& stretch, const Envelope& envelope, const cv::Mat& reference,
                                   const cv::Mat& picture) {
    const cv::Mat is_finite = finite_samples(picture);
    const cv::Mat should_be = finite_samples(reference);
    const cv::Mat got = picture.reshape(1);
    const cv::Mat wanted = reference.reshape(1);
    const cv::Mat opposite = ((got > FLT_MAX) & (wanted < -FLT_MAX)) | ((got < -FLT_MAX) & (wanted > FLT_MAX));
    // Our strategies are judged a pass at a time, where an overflow is one sum's own.
    if (!stretch.is_ours && cv::countNonZero((should_be & ~is_finite) | opposite) > 0)
        return "Sums may overflow, and then their order decides the result. Scale the image or the weights down.";
    if (cv::countNonZero(is_finite & ~should_be) == 0) return "";
    // Numbers where the reference has NaN come of skipping zero weights, and only the envelope vouches for them.
    const cv::Mat width = envelope.high.reshape(1) - envelope.low.reshape(1);
    const cv::Mat is_narrow = width <= 2 * visible_errors(stretch, picture);
    return cv::countNonZero(is_finite & ~should_be & ~is_narrow) > 0 && !stretch.is_ours ? std::string(amplified) : "";
}

}  // namespace

bool swamps_the_signal(const cv::Mat& reference, const cv::Mat& picture, double noise) {
    constexpr double most_share = 0.25;
    const cv::Mat finite = finite_samples(reference) & finite_samples(picture);
    cv::Scalar mean;
    cv::Scalar signal;
    cv::meanStdDev(reference.reshape(1), mean, signal, finite);
    const double typical_error = cv::norm(finite_errors(picture, reference)) / std::sqrt(cv::countNonZero(finite));
    return signal[0] > noise && typical_error > most_share * signal[0];
}

Assessment assess(const Stretch& stretch, const cv::Mat& reference, const cv::Mat& picture, const Control& control) {
    const Envelope exact = Envelope::exactly(reference);
    const cv::Mat suspects = exact.outside(picture);
    if (cv::countNonZero(suspects) == 0) return {Agreement::equal, "", exact};
    const Bound bound = bound_for(stretch, suspects, picture, control);
    if (!bound.envelope.holds(picture)) return {Agreement::differs, "", bound.envelope};
    if (leans_one_way(stretch, bound, reference, picture, control))
        return {Agreement::differs, "The errors all lean one way, which rounding does not.", exact};
    if (is_a_pass_off(stretch, reference, picture, control))
        return {Agreement::differs, "It is much nearer to the result of another number of passes.", exact};

    const bool is_float = picture.depth() == CV_32F;
    const bool is_carried = stretch.passes.size() > 1;
    const cv::Mat errors = finite_errors(picture, reference);
    const cv::Mat visible = visible_errors(stretch, reference);
    bool in_doubt = (is_carried || !is_float) && cv::countNonZero(errors > visible) > 0;
    // Many programs round ties up. Over many passes that shows, but it is certain to be nothing else.
    if (!is_float && (in_doubt || !stretch.is_monotone()) && identical(picture, stretch.result(control, past_a_tie)))
        return {Agreement::rounding, "It rounds ties up, where the reference rounds them to even.", bound.envelope};
    if (!stretch.is_monotone()) {
        const double noise = unit_roundoff * gain_of(stretch) * magnitude_quantile(stretch.start, bright_share);
        in_doubt |= is_float && swamps_the_signal(reference, picture, noise);
        if (is_carried && (in_doubt || is_worth_twins(errors, visible, is_float))) {
            const Twins twins(stretch, bound, reference, control);
            if (const auto right = twins.refute(picture))
                return {Agreement::differs, "These passes do not amplify rounding so much.", *right};
            in_doubt |= !is_float && twins.stray_beyond(visible);
        }
    }
    std::string doubt = is_float ? doubt_about_non_finite(stretch, bound.envelope, reference, picture) : "";
    if (doubt.empty() && in_doubt) doubt = amplified;
    return {doubt.empty() ? Agreement::rounding : Agreement::incomplete, doubt, bound.envelope};
}

}  // namespace passlens
