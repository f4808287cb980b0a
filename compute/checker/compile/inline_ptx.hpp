#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// Turns the inline PTX that kernels commonly hold into plain instructions and hooks: a lane's number and masks, trap,
/// exit, fences and the empty statement. The rest stays, and is refused.
void lower_inline_ptx(llvm::Function& function);

}  // namespace passlens
