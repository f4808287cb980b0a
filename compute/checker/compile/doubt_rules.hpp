#pragma once

#include "compile/llvm.hpp"

// How the unwritten bits of operands pass into results. machine/doubts.hpp says what this is for.
namespace passlens {

/// What goes with each value.
struct Doubt {
    llvm::Value* bits;   ///< Of the value's shape, in integers: 1 for each bit that unwritten memory may change.
    llvm::Value* marks;  ///< A byte that names the reads which they came from. It is 0 exactly if they are.
};

llvm::Type* type_of_bits(llvm::Type* type);
Doubt no_doubt(llvm::Type* type);
/// Every bit is in doubt, unless `marks` is 0.
Doubt whole_doubt(Builder& builder, llvm::Type* type, llvm::Value* marks);
/// Drops the marks if no bit is in doubt.
Doubt doubt_from(Builder& builder, llvm::Value* bits, llvm::Value* marks);

/// For an instruction or call that only computes. There is a doubt for each operand, but none for a callee.
Doubt doubt_of_result(Builder& builder, llvm::Instruction& instruction, llvm::ArrayRef<Doubt> operands);

}  // namespace passlens
