#pragma once

#include "compile/dialect.hpp"

namespace passlens {

/// Kernels often test for a vendor's extension and have a portable branch, which is the one to check. So those
/// extensions are only for a source that does not compile without them.
enum class Extensions : uint8_t { common, all };

/// Throws InputError for an unknown -cl-std.
Dialect opencl_dialect(const Source& source, Extensions extensions);

}  // namespace passlens
