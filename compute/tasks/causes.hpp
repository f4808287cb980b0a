#pragma once

#include "tasks/diff.hpp"

namespace passlens {

/// A mistake that reproduces the picture, or a fault that the replay found.
struct LikelyCause : Cause {
    std::optional<size_t> finding;  ///< Its place among the check's findings, if it is one.
};

struct LikelyCauses {
    std::vector<LikelyCause> causes;   ///< Best first.
    std::vector<std::string> untried;  ///< What the time did not suffice for.
    std::string unchecked;             ///< Why the replay could not look for faults, where more time would not help.
};

/// Why a picture differs; nothing if it does not. Mistakes are tried for `seconds`. The faults are those of `check`,
/// or else of a replay that gets twice as long.
LikelyCauses causes_of(const Task& task, const Diff& diff, double seconds, const Replay* check = nullptr);

}  // namespace passlens
