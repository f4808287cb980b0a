#pragma once

#include "findings/finding.hpp"

namespace passlens {

/// Drops the merged findings that only follow from others: from threads that a failed assert has ended, and from the
/// zeros that stand in for what a faulty read could not give.
void drop_aftermath(std::vector<Finding>& findings);

}  // namespace passlens
