#pragma once

#include "recording/signature.hpp"

namespace passlens {

/// Throws CompileError; or Incomplete, if the source names what only some vendor's OpenCL driver declares.
void require_compiled(const Source& source, const Inspection& inspection);

}  // namespace passlens
