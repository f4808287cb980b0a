#pragma once

#include "base/control.hpp"
#include "compare/bound.hpp"
#include "compare/verdict.hpp"
#include "filter/chain.hpp"
#include "filter/checkpoints.hpp"
#include "filter/subject.hpp"

namespace passlens {

struct Comparison {
    cv::Mat reference;
    Verdict verdict;
    Envelope right;  ///< What a right picture lies in, if that was worked out and this one differs.
};

/// Is told that a picture differs before the search for the first pass that does.
using Announce = std::function<void(const Comparison&)>;

/// For a search that may take only so long, and must leave the caller's own limit standing.
Control within_seconds(const Control& control, double seconds);

/// Compares the frames of one subject with the reference, and remembers what it has worked out.
class Judge {
public:
    /// Keeps reference frames within `memory_budget` bytes.
    Judge(const cv::Mat& input, Subject subject, size_t memory_budget = 0);

    void set_chain(Chain chain);
    cv::Mat reference(int frame, const Control& control);

    /// The verdict on `picture`, which is the subject's own frame of this number.
    Comparison compare(int frame, const cv::Mat& picture, const Control& control, const Announce& announce = {});

private:
    Stretch stretch(const cv::Mat& start, int first, int last) const;
    void judge_steps(int frame, const cv::Mat& picture, const Control& control);
    void sum_up_steps(int frame, Verdict& verdict) const;
    int first_pass_that_differs(int frame, const Control& control);
    /// Finds the first pass that differs, or settles a doubt pass by pass, as far as the subject's time allows.
    void run_again(int frame, const cv::Mat& picture, Verdict& verdict, const Control& control);

    cv::Mat input_;
    Subject subject_;
    size_t capacity_;
    Chain chain_;
    Checkpoints<cv::Mat> references_;
    int judged_steps_ = 0;
    std::optional<int> first_faulty_step_;
    std::optional<std::pair<int, std::string>> first_doubt_;  ///< A step that could not be judged, and why.
};

}  // namespace passlens
