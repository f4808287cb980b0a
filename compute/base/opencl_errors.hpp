#pragma once

#include <string>

namespace passlens {

/// "CL_INVALID_VALUE" for -30.
std::string error_name(int code);

}  // namespace passlens
