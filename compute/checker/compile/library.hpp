#pragma once

#include "compile/llvm.hpp"

namespace passlens {

/// Has "usual.bc" and "rare.bc": the files of those names in resources/replay/opencl, compiled at build time.
std::string_view builtins_file(std::string_view path);

/// Whether it is called, but neither its module nor the machine has it.
bool is_unresolved(const llvm::Function& function);

/// Links in the built-in functions that the module calls: the replay's own first, and then libclc's.
void link_builtins(llvm::Module& module);

/// A new function with the kernel's parameters, into which everything is inlined that touches memory or the machine.
/// Pure built-ins stay calls. Throws Incomplete on recursion.
llvm::Function& flatten(llvm::Function& kernel);

/// Erases what nothing uses, except the user's variables and the replay's own definitions.
void erase_unused(llvm::Module& module);

}  // namespace passlens
