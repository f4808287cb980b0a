#pragma once

#include <llvm/IR/Instruction.h>

#include "machine/route.hpp"

namespace passlens {

/// As far as can be told without running it. A pointer that is loaded from memory may stem from anywhere.
Route route_of(const llvm::Instruction& access);

/// The kernel's parameters that are declared restrict.
Origins restricted_parameters(const llvm::Function& kernel);

/// Whether it may store the address of private or local memory where others can find it.
bool shares_pointers(llvm::Function& function);

}  // namespace passlens
