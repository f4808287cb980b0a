#pragma once

#include "base/control.hpp"
#include "compare/envelope.hpp"
#include "compare/verdict.hpp"
#include "filter/chain.hpp"
#include "filter/checkpoints.hpp"
#include "filter/subject.hpp"

namespace passlens {

struct Comparison {
    cv::Mat reference;
    Verdict verdict;
};

/// Compares the frames of one subject with the reference, and remembers what it has worked out.
class Judge {
public:
    /// Keeps reference frames within `memory_budget` bytes. A part of a picture is told if the whole is tame.
    Judge(const cv::Mat& input, Subject subject, size_t memory_budget = 0, bool is_tame = false);

    void set_chain(Chain chain);
    cv::Mat reference(int frame, const Control& control);

    /// The verdict on `picture`, which is the subject's own frame of this number.
    Comparison compare(int frame, const cv::Mat& picture, const Control& control);

private:
    bool must_be_exact(const Pass& pass) const;
    Envelope advanced(const Envelope& envelope, int frame, const Control& control) const;
    void judge_steps(int frame, const cv::Mat& picture, const Control& control);
    bool within_carried_bound(int frame, const cv::Mat& picture, const Control& control) const;
    int first_pass_outside_bound(int frame, const Control& control) const;

    cv::Mat input_;
    Subject subject_;
    size_t capacity_;
    bool is_tame_;
    Chain chain_;
    Checkpoints<cv::Mat> references_;
    int judged_steps_ = 0;
    std::optional<int> first_faulty_step_;
};

}  // namespace passlens
