#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// For the copy of a struct or an array: 1 for each byte that belongs to no member. Empty if there is none.
Bytes padding_of(llvm::MemTransferInst& copy);

/// Likewise for what a parameter points to.
Bytes padding_of(const Parameter& parameter);

/// Clang is asked for types' aliasing only since that lists the members of each struct that is copied. Kernels break
/// those rules and work, so the optimiser must not see the rest.
void forget_aliasing(llvm::Module& module);

}  // namespace passlens
