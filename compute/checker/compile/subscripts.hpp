#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// Inlining drops a step to a first member or element, and with it the type that bounds the next index. These go
/// before and after it.
void hold_first_steps(llvm::Module& module);
void release_first_steps(llvm::Function& function);

/// Checks each index of an inner array, a struct's array or a vector, where the element is accessed. Pointers must be
/// in registers by now, so that an access can be followed back to its subscripts.
void check_subscripts(llvm::Function& function, Program& program);

/// Whether check_subscripts would find anything to check on the way to this access.
bool has_doubtful_subscript(llvm::Instruction& access);

}  // namespace passlens
