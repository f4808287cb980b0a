#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace passlens {

struct DiffLine {
    /// A gap stands for kept lines that are left out.
    enum Kind { kept, removed, added, gap };

    Kind kind = kept;
    std::string text;  ///< Without its line ending.
    int number = 0;    ///< From 1: in the old text if it is removed, and else in the new.

    bool operator==(const DiffLine&) const = default;
};

/// The lines of both texts in order, with as many kept as can be. Within a change, the removed come first.
/// Where the changes span thousands of lines of both, all between the first and the last counts as changed.
std::vector<DiffLine> line_diff(std::string_view before, std::string_view after);

/// Only the changes, with so many kept lines round each and gaps between. Empty if nothing changed.
std::vector<DiffLine> changes_in(const std::vector<DiffLine>& lines, int context);

}  // namespace passlens
