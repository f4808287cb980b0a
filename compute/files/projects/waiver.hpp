#pragma once

#include "recording/source.hpp"

// A waived line as it is written: "17" in the kernel's own file, which has no name here, or "lib.h:2".
namespace passlens {

/// Throws InputError.
Place parse_waiver(std::string_view text);

std::string waiver_text(const Place& waiver);

}  // namespace passlens
