#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// Checks the alignment of each access that cannot be shown to have it. Variables start at aligned addresses, and so
/// do the parameters' buffers unless `has_skewed_buffers`.
void check_alignment(llvm::Function& function, Program& program, bool has_skewed_buffers);

}  // namespace passlens
