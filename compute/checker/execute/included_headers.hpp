#pragma once

#include "recording/signature.hpp"

namespace passlens {

/// Changes whenever a file does that the source may include, directly or through others. Conditions are not worked
/// out, since each driver has macros of its own. Empty if there is no such file.
std::optional<size_t> digest_of_headers(const Source& source);

}  // namespace passlens
