#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "compile/versions.hpp"
#include "machine/abi.hpp"
#include "machine/program.hpp"
#include "recording/signature.hpp"

// Small tools that the steps of instrumenting share.
namespace passlens {

constexpr auto prelude_folder = "/passlens-replay";
/// Stands for abi::Registers until pass_context makes them an argument.
constexpr auto registers_symbol = "replay.registers";
constexpr auto user_mark = "passlens.user";

using Builder = llvm::IRBuilder<>;

/// A copy, so that the function may change while it is walked.
template <typename Kind = llvm::Instruction>
std::vector<Kind*> all_of(llvm::Function& function) {
    std::vector<Kind*> found;
    for (llvm::Instruction& instruction : llvm::instructions(function))
        if (auto* match = llvm::dyn_cast<Kind>(&instruction)) found.push_back(match);
    return found;
}

/// Empty unless it is a direct call.
llvm::StringRef callee_name(const llvm::Instruction& instruction);

/// The user's own lines that lead to it, from the innermost out.
std::vector<Place> places_of(const llvm::Instruction& instruction);
/// The innermost of those.
Place place_of(const llvm::Instruction& instruction);

/// The replay stops with "It does not support `construct`", at this instruction's line.
[[noreturn]] void refuse(const llvm::Instruction& instruction, std::string_view construct);

/// The address of a member of abi::Registers.
llvm::Value* register_at(Builder& builder, size_t offset);
/// Calls a function by name, declaring it by these arguments.
llvm::CallInst* call_hook(Builder& builder, llvm::StringRef name, llvm::Type* result,
                          llvm::ArrayRef<llvm::Value*> arguments);

/// The site's number in the program.
llvm::ConstantInt* site_of(const llvm::Instruction& instruction, Program& program, bool is_atomic = false,
                           bool is_copy = false);

/// Marks an access of real memory, which needs no check, or an alloca that has only such accesses.
void mark_direct(llvm::Value* value);
bool is_direct(const llvm::Value* value);

/// A global or alloca's region.
void set_region(llvm::Value* value, uint32_t region);
std::optional<uint32_t> region_of(const llvm::Value* value);

uint64_t size_of(llvm::Type* type, const llvm::Module& module);

}  // namespace passlens
