#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// Turns LLVM's own atomic instructions and fences into the hooks that the preludes call.
void lower_atomics(llvm::Function& function);

/// The places of __replay_atomic's arguments.
enum AtomicArgument {
    atomic_address,
    atomic_type,
    atomic_operation,
    atomic_operand,
    atomic_expected,
    atomic_order,
    atomic_failure_order,
    atomic_scope
};

/// Whether it is an atomic that may do this. One whose operation is not a constant may do anything.
bool may_be_atomic(const llvm::Instruction& instruction, abi::Operation operation);

/// Whether it is an atomic that can do nothing else.
bool is_atomic(const llvm::Instruction& instruction, abi::Operation operation);

}  // namespace passlens
