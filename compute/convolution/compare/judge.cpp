#include "compare/judge.hpp"

#include "compare/assess.hpp"
#include "filter/pixels.hpp"
#include "reference/reference.hpp"

namespace passlens {

Judge::Judge(const cv::Mat& input, Subject subject, size_t memory_budget)
    : input_(input), subject_(std::move(subject)), capacity_(memory_budget / Shape::of(input).bytes()) {
    references_.reset(input);
}

void Judge::set_chain(Chain chain) {
    const int shared = chain.last_shared_frame(chain_);
    chain_ = std::move(chain);
    references_.replan(shared, chain_.last_frame(), capacity_);
    judged_steps_ = std::min(judged_steps_, shared);
    if (first_faulty_step_ > shared) first_faulty_step_.reset();
    if (first_doubt_ && first_doubt_->first > shared) first_doubt_.reset();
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

Stretch Judge::stretch(const cv::Mat& start, int first, int last) const {
    return {start, chain_, first, last, subject_.promises_exact};
}

/// Each pass is judged on the subject's own previous frame, so that one tie cannot grow into a false alarm.
void Judge::judge_steps(int frame, const cv::Mat& picture, const Control& control) {
    if (first_faulty_step_ || judged_steps_ >= frame) return;
    cv::Mat before =
        judged_steps_ == 0 && !subject_.stepwise ? input_ : subject_.frame(judged_steps_, control.silent());
    bool on_track = identical(before, reference(judged_steps_, control));
    while (!first_faulty_step_ && judged_steps_ < frame) {
        const int step = judged_steps_ + 1;
        const cv::Mat after = step == frame ? picture : subject_.frame(step, control.silent());
        const Stretch one = stretch(before, step - 1, step);
        const cv::Mat wanted = on_track ? reference(step, control) : one.result(control);
        const bool matches = identical(after, wanted);
        const Assessment found = matches ? Assessment() : assess(one, wanted, after, control);
        if (found.agreement == Agreement::differs) first_faulty_step_ = step;
        if (found.agreement == Agreement::incomplete && !first_doubt_) first_doubt_ = {step, found.reason};
        judged_steps_ = step;
        before = after;
        on_track &= matches;
        control.reached(step);
    }
}

/// What the steps that were judged say of a frame that is not the reference.
void Judge::sum_up_steps(int frame, Verdict& verdict) const {
    const bool is_faulty = first_faulty_step_ && *first_faulty_step_ <= frame;
    const bool in_doubt = !is_faulty && first_doubt_ && first_doubt_->first <= frame;
    verdict.agreement = is_faulty                        ? Agreement::differs
                        : verdict.difference.pixels == 0 ? Agreement::equal
                        : in_doubt                       ? Agreement::incomplete
                                                         : Agreement::rounding;
    verdict.reason = verdict.agreement == Agreement::incomplete ? first_doubt_->second : "";
    if (is_faulty) verdict.first_differing_pass = first_faulty_step_;
}

/// Runs the subject again with fewer passes: twice as many each time, and then by halves. `frame` is known to differ.
int Judge::first_pass_that_differs(int frame, const Control& control) {
    int right = 0;
    int wrong = frame;
    while (right + 1 < wrong) {
        control.check();
        const int tried = std::min(std::max(2 * right, 1), (right + wrong) / 2);
        const cv::Mat picture = subject_.frame(tried, control);
        const Assessment found = assess(stretch(input_, 0, tried), reference(tried, control), picture, control);
        (found.agreement == Agreement::differs ? wrong : right) = tried;
    }
    return wrong;
}

void Judge::run_again(int frame, const cv::Mat& picture, Verdict& verdict, const Control& control) {
    try {
        const Control search = within_seconds(control, subject_.rerun_seconds);
        if (verdict.agreement == Agreement::differs) {
            verdict.first_differing_pass = first_pass_that_differs(frame, search);
        } else {
            judge_steps(frame, picture, search);
            sum_up_steps(frame, verdict);
        }
    } catch (const Incomplete&) {
        verdict.first_pass_cut_short = verdict.agreement == Agreement::differs;
    }
}

Comparison Judge::compare(int frame, const cv::Mat& picture, const Control& control, const Announce& announce) {
    if (subject_.stepwise) judge_steps(frame, picture, control);
    Comparison result{reference(frame, control)};
    Verdict& verdict = result.verdict;
    verdict.difference = difference(picture, result.reference);
    verdict.total_pixels = static_cast<int64_t>(picture.total());
    if (subject_.stepwise && frame > 0) {
        sum_up_steps(frame, verdict);
        return result;
    }
    const Assessment found = assess(stretch(input_, 0, frame), result.reference, picture, control);
    verdict.agreement = found.agreement;
    verdict.reason = found.reason;
    if (found.agreement == Agreement::differs) result.right = found.right;
    if (verdict.matches() || !subject_.frame || frame == 0) return result;
    if (announce && found.agreement == Agreement::differs && frame > 1) announce(result);
    run_again(frame, picture, verdict, control);
    return result;
}

Control within_seconds(const Control& control, double seconds) {
    const double left = control.time_limit ? *control.time_limit - control.clock.seconds() : seconds;
    return {.stop = control.stop, .time_limit = std::min(seconds, left), .patience = control.patience};
}

}  // namespace passlens
