#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// Decides where each private variable lives.
///
/// One that is only ever accessed at fixed places inside itself stays an alloca, for the optimiser to keep in
/// registers, and gets flags for which of its bytes are written. Any other becomes a region that the machine checks.
void place_private_variables(llvm::Function& function, Program& program);

}  // namespace passlens
