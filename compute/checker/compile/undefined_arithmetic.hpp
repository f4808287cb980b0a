#pragma once

#include "compile/llvm.hpp"
#include "recording/cuda_rules.hpp"

namespace passlens {

/// The work-item breaks one of C's rules at the builder's place and line.
void report_breach(Builder& builder, CudaRule rule, llvm::Value* first = nullptr, llvm::Value* second = nullptr);
/// The same, if `condition` holds.
void report_breach_if(Builder& builder, llvm::Value* condition, CudaRule rule, llvm::Value* first = nullptr,
                      llvm::Value* second = nullptr);

/// Reports the user's divisions by zero and shifts by too much, where the result is used. Variables must be in
/// registers by then.
void check_arithmetic(llvm::Function& function);

/// Gives what C leaves undefined one result on every machine, and keeps it from trapping or misleading the optimiser.
void define_arithmetic(llvm::Function& function);

}  // namespace passlens
