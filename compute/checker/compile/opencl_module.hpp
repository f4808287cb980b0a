#pragma once

#include "compile/llvm.hpp"

// What only OpenCL C needs, between Clang and the steps that both languages share.
namespace passlens {

bool is_opencl(const llvm::Module& module);

/// Throws Incomplete if the kernel takes what no launch can pass, such as a pipe.
void refuse_opencl_parameters(const llvm::Function& kernel);

/// For the user's own code, before the built-in functions are linked.
void prepare_opencl(llvm::Module& module);

/// Tells the built-in functions, inlined into `body`, the size of the kernel's sub-groups.
void set_sub_group_width(llvm::Function& body, const llvm::Function& kernel);

/// The feature that a function stands for which is left out, or nothing if its own name says enough.
std::string_view opencl_feature_of(llvm::StringRef symbol);

}  // namespace passlens
