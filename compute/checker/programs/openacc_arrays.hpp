#pragma once

#include "archive/array_entries.hpp"
#include "recording/recording.hpp"

namespace passlens {

/// Gives OpenACC's arrays their shapes, and the names that their clauses have in the source. `stacks` has the
/// journal's places.
void describe_arrays(Recording& recording, const std::vector<ArrayNews>& all,
                     const std::vector<std::vector<Place>>& stacks);

}  // namespace passlens
