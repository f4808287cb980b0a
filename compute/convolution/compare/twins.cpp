#include "compare/twins.hpp"

#include <cfloat>

namespace passlens {
namespace {

enum class Luck { up, down, mixed };

constexpr double twin_margin = 4;
/// Amplified noise has quiet spots, which lie elsewhere in each run.
constexpr int quiet_radius = 4;
constexpr double rare_share = 0.01;
constexpr double common_share = 0.25;
constexpr int min_common_samples = 100;

cv::Mat twin_of(const Stretch& stretch, const Bound& bound, Luck luck, cv::RNG& random, const Control& control) {
    cv::Mat frame = stretch.start;
    cv::Mat coins(frame.reshape(1).size(), CV_8U);
    for (size_t step = 0; step < stretch.passes.size(); ++step) {
        const Envelope next = stretch.advanced(Envelope::exactly(frame), step, bound.measured[step], control);
        frame = luck == Luck::up ? next.high : next.low;
        if (luck != Luck::mixed) continue;
        random.fill(coins, cv::RNG::UNIFORM, 0, 2);
        next.high.reshape(1).copyTo(frame.reshape(1), coins);
    }
    return frame;
}

}  // namespace

Twins::Twins(const Stretch& stretch, const Bound& bound, cv::Mat reference, const Control& control)
    : reference_(std::move(reference)),
      carried_(bound.envelope),
      straying_(cv::Mat::zeros(reference_.reshape(1).size(), CV_32F)) {
    cv::RNG random(1);
    // On floats, going down would only mirror going up.
    for (const Luck luck : {Luck::up, reference_.depth() == CV_32F ? Luck::mixed : Luck::down, Luck::mixed}) {
        const cv::Mat twin = twin_of(stretch, bound, luck, random, control);
        cv::max(straying_, finite_errors(twin, reference_), straying_);
        straying_.setTo(FLT_MAX, finite_samples(reference_) & ~finite_samples(twin));
    }
}

std::optional<Envelope> Twins::refute(const cv::Mat& picture) const {
    const cv::Mat errors = finite_errors(picture, reference_);
    if (picture.depth() != CV_32F) {
        // Each run tips other ties, so only the whole can be compared.
        const bool is_beyond = share_marked(errors) > common_share && cv::countNonZero(errors) >= min_common_samples &&
                               cv::sum(errors)[0] > twin_margin * cv::sum(straying_)[0];
        return is_beyond ? std::optional(Envelope::exactly(reference_)) : std::nullopt;
    }
    const cv::Mat radius = twin_margin * nearby_magnitudes(straying_.reshape(picture.channels()), quiet_radius);
    if (cv::countNonZero(errors > radius) == 0) return std::nullopt;
    const cv::Mat as_image = radius.reshape(picture.channels());
    return Envelope{reference_ - as_image, reference_ + as_image, carried_.maybe_nan, carried_.maybe_infinite};
}

bool is_worth_twins(const cv::Mat& errors, const cv::Mat& visible, bool is_float) {
    constexpr double last_digits = 0x1p-7;
    return is_float ? cv::countNonZero(errors > last_digits * visible) > 0 : share_marked(errors) > rare_share;
}

}  // namespace passlens
