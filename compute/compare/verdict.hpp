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

    /// One plain sentence.
    std::string sentence() const;
};

}  // namespace passlens
