#pragma once

#include "base/names.hpp"
#include "compare/difference.hpp"

namespace passlens {

/// `incomplete`: there is a difference, and no telling whether it is a mistake.
enum class Agreement { equal, rounding, differs, incomplete };

template <>
struct Names<Agreement> {
    static constexpr std::string_view what = "verdict";
    static constexpr std::string_view words[] = {"equal", "rounding", "differs", "incomplete"};
};

/// How one frame stands to the reference.
struct Verdict {
    Agreement agreement = Agreement::equal;
    Difference difference;
    int64_t total_pixels = 0;
    std::optional<int> first_differing_pass;
    bool first_pass_cut_short = false;     ///< The search for that pass ran out of time.
    std::optional<cv::Size> along_groups;  ///< The work-groups whose edges the errors follow.
    /// The reference is a kernel's own lockstep result, which shows races but no mistake in its sums.
    bool arithmetic_unchecked = false;
    std::string reason;  ///< Whole sentences, where the numbers alone do not explain the verdict.

    bool matches() const { return agreement == Agreement::equal || agreement == Agreement::rounding; }
    /// One plain sentence, and the reason.
    std::string sentence() const;
};

}  // namespace passlens
