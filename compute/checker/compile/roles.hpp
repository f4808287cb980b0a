#pragma once

#include "compile/llvm.hpp"

// What an access is for, which decides whether its races are faults and whether it can hand data on. See Site.
namespace passlens {

constexpr auto observed_mark = "passlens.observed";
constexpr auto poll_mark = "passlens.poll";
constexpr auto seed_mark = "passlens.seed";
constexpr auto after_fence_mark = "passlens.after_fence";

/// Marks the accesses, and notes in the program how the kernel synchronises. Variables must be in registers by then.
void mark_roles(llvm::Function& function, Program& program);

}  // namespace passlens
