#pragma once

#include "base/names.hpp"
#include "compare/difference.hpp"

namespace passlens {

enum class Agreement { equal, rounding, differs };

template <>
struct Names<Agreement> {
    static constexpr std::string_view what = "verdict";
    static constexpr std::string_view words[] = {"equal", "rounding", "differs"};
};

/// How one frame stands to the reference.
struct Verdict {
    Agreement agreement = Agreement::equal;
    Difference difference;
    int64_t total_pixels = 0;
    std::optional<int> first_differing_pass;
    std::optional<cv::Size> along_groups;  ///< The work-groups whose edges the errors follow.
    /// The reference is a kernel's own lockstep result, which shows races but no mistake in its sums.
    bool arithmetic_unchecked = false;

    /// One plain sentence.
    std::string sentence() const;
};

}  // namespace passlens
