#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// Adds code that carries a Doubt beside every value, through memory too, and tells the machine of those that reach a
/// branch, an address or a hook. Private variables must have been placed for this.
void follow_doubts(llvm::Function& function, Program& program);

}  // namespace passlens
