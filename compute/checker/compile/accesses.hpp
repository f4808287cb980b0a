#pragma once

#include "compile/llvm.hpp"
#include "recording/memory_rules.hpp"

// What the checks of addresses share.
namespace passlens {

/// One side of an instruction that touches memory.
struct MemoryUse {
    llvm::Value* address = nullptr;  ///< A pointer or, in a hook, an integer.
    uint64_t size = 0;               ///< 1 if it is not a constant.
    uint64_t alignment = 1;          ///< What the source's type asks of the address, less `skipped`.
    uint64_t skipped = 0;            ///< The bytes before it, if it is part of a vector.
    bool reads = false, writes = false;
};

llvm::SmallVector<MemoryUse, 2> memory_uses(llvm::Instruction& instruction);

/// For a load or store of part of a vector, which answers for the alignment of the whole.
void inherit_alignment(llvm::Instruction& part, llvm::Align whole, uint64_t skipped);

/// Through conversions between address spaces, and to integers and back.
llvm::Value* without_casts(llvm::Value* address);

uint64_t bytes_of(const llvm::AllocaInst& variable);
llvm::Instruction* after_allocas(llvm::Function& function);

llvm::Value* as_address_word(Builder& builder, llvm::Value* address);

/// Adds code before `access` that tells the machine of a broken rule, if `is_broken`. `use` may have no address.
void breach_if(llvm::Value* is_broken, llvm::Instruction& access, const MemoryUse& use, MemoryRule rule,
               llvm::ArrayRef<llvm::Value*> numbers, Program& program);

/// Splits the block before `before`, and returns where code goes that runs in the rare case.
llvm::Instruction* rarely(llvm::Value* condition, llvm::Instruction& before);

}  // namespace passlens
