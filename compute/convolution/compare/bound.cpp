#include "compare/bound.hpp"

#include "compare/roundoff.hpp"
#include "filter/pixels.hpp"
#include "reference/reference.hpp"

namespace passlens {
namespace {

/// Another program may use a transform, as far as nobody can see it: a quarter of an 8-bit level.
constexpr double unseen_spread = 0x1p-10;
constexpr int most_widenings = 5;
constexpr double worthwhile_growth = 1.1;
/// A pixel may inherit a neighbour's bad luck from an earlier pass, which no measurement at the pixel shows.
constexpr double most_unlucky_share = 0.01;

/// Measures at these pixels on the way, and keeps what is worse than before. Returns whether that mattered.
bool widen(Bound& bound, const Stretch& stretch, const std::vector<cv::Point>& sites, const Control& control) {
    bool grew = false;
    Envelope envelope = Envelope::exactly(stretch.start);
    bound.measured.resize(stretch.passes.size());
    for (size_t step = 0; step < stretch.passes.size(); ++step) {
        const Pass& pass = *stretch.passes[step];
        double& measured = bound.measured[step];
        const double before = allowed_roundoff(pass, measured);
        if (before < worst_roundoff(pass)) measured = std::max(measured, measured_roundoff(envelope.high, pass, sites));
        grew |= allowed_roundoff(pass, measured) > worthwhile_growth * before;
        envelope = stretch.advanced(envelope, step, measured, control);
    }
    bound.envelope = envelope;
    return grew;
}

bool is_widest(const Bound& bound, const Stretch& stretch) {
    return std::ranges::equal(stretch.passes, bound.measured, [](const Pass* pass, double measured) {
        return allowed_roundoff(*pass, measured) == worst_roundoff(*pass);
    });
}

}  // namespace

Stretch::Stretch(cv::Mat picture, const Chain& chain, int first, int last, bool ours)
    : start(std::move(picture)), is_ours(ours) {
    for (int frame = first + 1; frame <= last; ++frame) passes.push_back(&chain.span_making(frame).pass);
}

bool Stretch::is_monotone() const {
    return std::ranges::all_of(passes, [](const Pass* pass) {
        const auto [least, most] = std::ranges::minmax(pass->mask.weights);
        return !pass->pair && (pass->divisor > 0 ? least >= 0 : most <= 0);
    });
}

cv::Mat Stretch::result(const Control& control, double nudge) const {
    cv::Mat frame = start;
    for (const Pass* pass : passes) {
        Pass nudged = *pass;
        nudged.bias += nudge;
        frame = reference_pass(frame, nudged, control);
    }
    return frame;
}

Envelope Stretch::advanced(const Envelope& envelope, size_t step, double measured, const Control& control) const {
    const Pass& pass = *passes[step];
    if (is_ours && pass.is_exact(start.depth()) && identical(envelope.low, envelope.high))
        return Envelope::exactly(reference_pass(envelope.low, pass, control));
    const double spread_share = is_ours ? worst_roundoff(pass) : unseen_spread;
    return envelope.after(pass, {allowed_roundoff(pass, measured), spread_share}, control);
}

Bound bound_at(const Stretch& stretch, const cv::Mat& suspects, const Control& control) {
    std::vector<cv::Point> sites = scattered_sites(suspects);
    if (stretch.start.depth() == CV_32F) {
        cv::Point brightest;
        cv::minMaxLoc(finite_magnitudes(stretch.start).reshape(1), nullptr, nullptr, nullptr, &brightest);
        sites.emplace_back(brightest.x / stretch.start.channels(), brightest.y);
    }
    Bound bound;
    widen(bound, stretch, sites, control);
    return bound;
}

Bound bound_for(const Stretch& stretch, const cv::Mat& suspects, const cv::Mat& picture, const Control& control) {
    Bound bound = bound_at(stretch, suspects, control);
    for (int round = 0; !is_widest(bound, stretch); ++round) {
        const cv::Mat outside = bound.envelope.outside(picture);
        const double share = share_marked(outside);
        if (share == 0) break;
        if (round == most_widenings || (stretch.passes.size() > 1 && share <= most_unlucky_share))
            std::ranges::fill(bound.measured, 1);
        if (!widen(bound, stretch, scattered_sites(outside), control)) break;
    }
    return bound;
}

}  // namespace passlens
