#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// Makes the registers, which earlier steps address as a global, the function's first argument, and hands that on to
/// every hook. So the code holds no state, and any number of machines can run it at once.
void pass_context(llvm::Function& function);

}  // namespace passlens
