#pragma once

#include "command_line/output.hpp"
#include "findings/finding.hpp"

namespace passlens {

Json json_of(const Finding& finding);

}  // namespace passlens
