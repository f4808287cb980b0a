#include "compare/against.hpp"

#include <cfloat>

#include "compare/assess.hpp"
#include "compare/roundoff.hpp"
#include "filter/pixels.hpp"
#include "reference/reference.hpp"

namespace passlens {
namespace {

/// What a fused multiply-add, or a device's own sine, can change in a kernel whose sums nobody has described.
constexpr double max_float_drift = 0x1p-16;
constexpr double max_share_of_ties = 0.1;
/// A few huge samples must not set the tolerance for their neighbours.
constexpr double ordinary_share = 0.9;
/// Programs divide by white, or multiply by its reciprocal.
constexpr double scaling_error = 4 * unit_roundoff;

/// An empty image with all the channels and the finer depth of two.
cv::Mat model_of_both(const cv::Mat& one, const cv::Mat& other) {
    const int colours = std::max(one.channels(), other.channels()) > 2 ? 3 : 1;
    const int alpha = one.channels() % 2 == 0 || other.channels() % 2 == 0 ? 1 : 0;
    return {cv::Size(), CV_MAKETYPE(std::max(one.depth(), other.depth()), colours + alpha)};
}

cv::Mat at_depth(const cv::Mat& image, int depth) {
    return converted(image, Channels::keep, depth_name(depth));
}

/// Whether each sample is within this many of the coarser picture's levels of the other, which has its channels.
bool within_levels(const cv::Mat& one, const cv::Mat& other, double levels) {
    const double most = levels / full_scale(std::min(one.depth(), other.depth())) + scaling_error;
    return difference(at_depth(one, CV_32F), at_depth(other, CV_32F)).max_error <= most;
}

bool is_float_drift(const cv::Mat& reference, const cv::Mat& picture, const cv::Mat& input) {
    const cv::Mat wanted = reference.reshape(1);
    if (cv::countNonZero(Envelope::exactly(reference).samples_outside(picture) &
                         ~(finite_samples(reference) & finite_samples(picture))) > 0)
        return false;
    const auto size_of = [](const cv::Mat& image) -> cv::Mat {
        return cv::min(nearby_magnitudes(image, 4), magnitude_quantile(image, ordinary_share));
    };
    cv::Mat size;
    cv::max(size_of(reference), finite_magnitudes(wanted), size);
    size.setTo(magnitude_quantile(reference, ordinary_share), wanted == 0);
    if (Shape::of(input) == Shape::of(reference)) cv::max(size, size_of(input), size);
    return cv::countNonZero(finite_errors(picture, reference) > max_float_drift * size + FLT_MIN) == 0;
}

/// For two pictures of one shape.
Comparison judge_alike(const cv::Mat& reference, const cv::Mat& picture, bool may_round, const cv::Mat& input) {
    Comparison comparison{reference};
    Verdict& verdict = comparison.verdict;
    verdict.difference = difference(picture, reference);
    verdict.total_pixels = static_cast<int64_t>(picture.total());
    if (verdict.difference.pixels == 0) return comparison;
    const bool is_float = picture.depth() == CV_32F;
    const bool is_small = may_round && (is_float ? is_float_drift(reference, picture, input)
                                                 : verdict.difference.max_error <= 1 &&
                                                       static_cast<double>(verdict.difference.pixels) <=
                                                           max_share_of_ties * static_cast<double>(picture.total()));
    verdict.agreement = is_small ? Agreement::rounding : Agreement::differs;
    const double noise = unit_roundoff * (input.empty() ? 0 : magnitude_quantile(input, ordinary_share));
    if (is_small && is_float && swamps_the_signal(reference, picture, 8 * noise)) {
        verdict.agreement = Agreement::incomplete;
        verdict.reason = "The reference varies no more than rounding may.";
    }
    return comparison;
}

/// The most, in levels, that rounding to a coarser depth moves a sample, with room for a tie.
constexpr double half_a_level = 0.51;

std::string shapes_of(const cv::Mat& reference, const cv::Mat& picture) {
    return fmt::format("The picture is {}, and the reference {}.", Shape::of(picture).text(),
                       Shape::of(reference).text());
}

/// For a match that holds only to the coarser depth's last level.
void doubt_finer_digits(Verdict& verdict, const cv::Mat& reference, const cv::Mat& picture) {
    verdict.agreement = Agreement::incomplete;
    verdict.reason = fmt::format("{} They match as far as {} can show. Save both as {}.", shapes_of(reference, picture),
                                 name_of(depth_name(std::min(reference.depth(), picture.depth()))),
                                 name_of(depth_name(std::max(reference.depth(), picture.depth()))));
}

}  // namespace

std::optional<cv::Mat> held_like(const cv::Mat& model, const cv::Mat& picture) {
    if (picture.type() == model.type()) return picture;
    const cv::Mat like = converted_like(model, picture);
    const cv::Mat both = model_of_both(model, picture);
    // Mixing equal colours to gray may cost a float its last digit.
    const cv::Mat had = converted_like(both, picture);
    const cv::Mat has = converted_like(both, like);
    const cv::Mat lost = finite_errors(had, has) > scaling_error * finite_magnitudes(had).reshape(1);
    if (cv::countNonZero(lost | (finite_samples(had) != finite_samples(has))) > 0) return std::nullopt;
    return like;
}

Comparison judge_against(const cv::Mat& reference, const cv::Mat& picture, bool may_round, const cv::Mat& input) {
    if (reference.size() != picture.size())
        throw InputError("The picture is {}x{}, but its reference is {}x{}.", picture.cols, picture.rows,
                         reference.cols, reference.rows);
    const cv::Mat both = model_of_both(reference, picture);
    const auto held = held_like(picture, reference);
    Comparison comparison =
        held ? judge_alike(*held, picture, may_round, input)
             : judge_alike(converted_like(both, reference), converted_like(both, picture), may_round, input);
    comparison.reference = converted_like(picture, reference);
    Verdict& verdict = comparison.verdict;
    if (verdict.agreement != Agreement::differs || reference.type() == picture.type()) return comparison;
    verdict.reason = shapes_of(reference, picture);
    const auto with_all_channels = [&](const cv::Mat& image) {
        return converted_like(cv::Mat(0, 0, CV_MAKETYPE(image.depth(), both.channels())), image);
    };
    if (reference.depth() == picture.depth() ||
        !within_levels(with_all_channels(reference), with_all_channels(picture), half_a_level))
        return comparison;
    // A filter of integers is meant to round. Anywhere else, digits are missing that could hide a mistake.
    if (!input.empty() && input.depth() == std::min(reference.depth(), picture.depth()))
        verdict.agreement = Agreement::rounding;
    else
        doubt_finer_digits(verdict, reference, picture);
    return comparison;
}

Comparison judge_file(const cv::Mat& input, const std::vector<Stage>& stages, const cv::Mat& picture,
                      const Control& control) {
    if (picture.size() != input.size())
        throw InputError("The result is {}x{}, but the input is {}x{}.", picture.cols, picture.rows, input.cols,
                         input.rows);
    const Chain chain(stages);
    Judge judge(input, {});
    judge.set_chain(chain);
    if (const auto held = held_like(input, picture)) {
        Comparison comparison = judge.compare(chain.last_frame(), *held, control);
        if (comparison.verdict.agreement != Agreement::differs || picture.type() == input.type()) return comparison;
        comparison.verdict = judge_against(comparison.reference, picture, false, input).verdict;
        comparison.verdict.difference = difference(*held, comparison.reference);
        return comparison;
    }
    const cv::Mat reference = judge.reference(chain.last_frame(), control);
    Comparison comparison{reference, judge_against(reference, picture, false, input).verdict};
    const cv::Mat finer = at_depth(input, std::max(picture.depth(), input.depth()));
    const auto held = held_like(finer, picture);
    comparison.verdict.agreement = Agreement::differs;
    if (!held || finer.depth() == input.depth() || !within_levels(*held, converted_like(input, *held), half_a_level))
        return comparison;

    // It has digits that the input's depth has not, so it is right only if those are.
    std::vector<Stage> scaled = stages;
    for (Stage& stage : scaled) stage.bias *= full_scale(finer.depth()) / full_scale(input.depth());
    const Chain finer_chain(scaled);
    const Stretch stretch(finer, finer_chain, 0, finer_chain.last_frame());
    const Assessment found = assess(stretch, stretch.result(control), *held, control);
    comparison.verdict.agreement = std::max(found.agreement, Agreement::rounding);
    if (found.agreement != Agreement::differs)
        comparison.verdict.reason =
            fmt::format("It was judged as {}, without rounding to {} after each pass. {}",
                        name_of(depth_name(finer.depth())), name_of(depth_name(input.depth())), found.reason);
    return comparison;
}

}  // namespace passlens
