#pragma once

#include "compile/llvm.hpp"

// Pointers that outlive their private variable. These need the marks of its lifetime.
namespace passlens {

bool may_be_used_out_of_scope(llvm::AllocaInst& variable);

/// For a variable that has a region.
void check_scope(llvm::AllocaInst& variable, Program& program);

/// The instructions at which it comes into being. There are none if it lasts as long as the work-item.
std::vector<llvm::Instruction*> births_of(llvm::AllocaInst& variable);

}  // namespace passlens
