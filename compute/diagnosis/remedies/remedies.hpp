#pragma once

#include "judging/kernel_verdict.hpp"

namespace passlens {

/// A change that mends a fault, tried out.
struct Remedy {
    std::string title;
    std::string explanation;
    bool is_own_code = true;           ///< Whether the kernel is the user's, or one that passlens wrote.
    std::optional<Document> document;  ///< Empty if it cannot be done here; the explanation says why.
    std::string host_code;
    std::optional<Verdict> verdict;
    Replay check;  ///< Without its output.
    double seconds = 0;
    std::string computed_by;
};

/// For passes fused in one launch: a launch a pass, and a widened halo. For an unwritten ring: filling it.
/// The user's own code runs at `venue`, and so does ours, so that the times compare.
std::vector<Remedy> find_remedies(const KernelJob& kernel, const Replay& check, const cv::Mat& picture,
                                  const Venue& venue, ReplayWorker& worker, const Control& control);

/// The document with a kernel that has no file yet, and whose launch is still to be guessed.
Document with_new_kernel(Document document, std::string text);

}  // namespace passlens
