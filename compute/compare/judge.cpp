#include "compare/judge.hpp"

#include "filter/pixels.hpp"
#include "filter/spread.hpp"
#include "reference/reference.hpp"

namespace passlens {
namespace {

bool holds(const Envelope& envelope, const cv::Mat& picture) {
    return cv::countNonZero(envelope.outside(picture)) == 0;
}

}  // namespace

Judge::Judge(const cv::Mat& input, Subject subject, size_t memory_budget, bool is_tame)
    : input_(input),
      subject_(std::move(subject)),
      capacity_(memory_budget / Shape::of(input).bytes()),
      is_tame_(is_tame || tame_peak(input)) {
    references_.reset(input);
}

void Judge::set_chain(Chain chain) {
    const int shared = chain.last_shared_frame(chain_);
    chain_ = std::move(chain);
    references_.replan(shared, chain_.last_frame(), capacity_);
    judged_steps_ = std::min(judged_steps_, shared);
    if (first_faulty_step_ > shared) first_faulty_step_.reset();
}

cv::Mat Judge::reference(int frame, const Control& control) {
    auto [index, picture] = std::pair<int, cv::Mat>(references_.at_or_before(frame));
    while (index < frame) {
        ++index;
        picture = reference_pass(picture, chain_.span_making(index).pass, control);
        references_.keep(index, picture);
        control.reached(index);
    }
    return picture;
}

bool Judge::must_be_exact(const Pass& pass) const {
    return subject_.promises_exact && pass.is_exact(input_.depth());
}

Envelope Judge::advanced(const Envelope& envelope, int frame, const Control& control) const {
    const Pass& pass = chain_.span_making(frame).pass;
    if (must_be_exact(pass) && identical(envelope.low, envelope.high))
        return Envelope::exactly(reference_pass(envelope.low, pass, control));
    return envelope.after(pass, is_tame_, control);
}

/// Each pass is judged on the subject's own previous frame, so that one tie cannot grow into a false alarm.
void Judge::judge_steps(int frame, const cv::Mat& picture, const Control& control) {
    if (first_faulty_step_ || judged_steps_ >= frame) return;
    cv::Mat before = subject_.frame(judged_steps_, control.silent());
    bool on_track = identical(before, reference(judged_steps_, control));
    while (!first_faulty_step_ && judged_steps_ < frame) {
        const int step = judged_steps_ + 1;
        const cv::Mat after = step == frame ? picture : subject_.frame(step, control.silent());
        const bool matches = identical(after, reference(step, control));
        if (!(on_track && matches) && !holds(advanced(Envelope::exactly(before), step, control), after))
            first_faulty_step_ = step;
        judged_steps_ = step;
        before = after;
        on_track = matches;
    }
}

bool Judge::within_carried_bound(int frame, const cv::Mat& picture, const Control& control) const {
    Envelope envelope = Envelope::exactly(input_);
    for (int step = 1; step <= frame; ++step) envelope = advanced(envelope, step, control);
    return holds(envelope, picture);
}

/// Runs the subject again with fewer passes. `frame` is known to be outside.
int Judge::first_pass_outside_bound(int frame, const Control& control) const {
    Envelope envelope = Envelope::exactly(input_);
    for (int step = 1; step < frame; ++step) {
        envelope = advanced(envelope, step, control);
        if (!holds(envelope, subject_.frame(step, control.silent()))) return step;
    }
    return frame;
}

Comparison Judge::compare(int frame, const cv::Mat& picture, const Control& control) {
    if (subject_.stepwise) judge_steps(frame, picture, control);
    Comparison result{reference(frame, control)};
    Verdict& verdict = result.verdict;
    verdict.difference = difference(picture, result.reference);
    verdict.total_pixels = static_cast<int64_t>(picture.total());

    if (first_faulty_step_ && *first_faulty_step_ <= frame) {
        verdict.agreement = Agreement::differs;
        verdict.first_differing_pass = first_faulty_step_;
    } else if (verdict.difference.pixels == 0) {
        verdict.agreement = Agreement::equal;
    } else if (frame > 0 && (subject_.stepwise || within_carried_bound(frame, picture, control))) {
        verdict.agreement = Agreement::rounding;
    } else {
        verdict.agreement = Agreement::differs;
        if (subject_.frame && frame > 0) verdict.first_differing_pass = first_pass_outside_bound(frame, control);
    }
    return result;
}

}  // namespace passlens
