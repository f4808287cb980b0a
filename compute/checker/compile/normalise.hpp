#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// Marks a load that is part of copying a whole struct.
constexpr auto copy_mark = "passlens.copy";

/// Makes each access cover just the bytes that the source means. Clang reads and rewrites a whole vector to set one
/// lane, and copies structs with their padding, which would look like races and unwritten reads.
void narrow_accesses(llvm::Function& function);

void replace_instruction(llvm::Instruction& instruction, llvm::Value* value);

/// Turns casts of opaque types, samplers, printf, traps and assumptions into plain instructions and hooks.
void lower_builtins(llvm::Function& function);

/// Throws Incomplete, naming the first construct that the replay cannot run or cannot check.
void refuse_unsupported(llvm::Function& function);

}  // namespace passlens
