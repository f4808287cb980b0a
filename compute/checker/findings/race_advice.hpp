#pragma once

#include "findings/finding.hpp"

namespace passlens {

/// How to mend a stale read or a write race, by what its two sides are.
std::string race_advice(const Finding& race);

}  // namespace passlens
