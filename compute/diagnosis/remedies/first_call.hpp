#pragma once

#include "findings/finding.hpp"

namespace passlens {

/// Where races between groups lie in a row of calls of one function, the source with only the first of them. Unchanged
/// unless all that would go is such calls and barriers, a line each.
std::string with_first_call_only(const std::string& text, const std::string& file,
                                 const std::vector<Finding>& findings);

}  // namespace passlens
