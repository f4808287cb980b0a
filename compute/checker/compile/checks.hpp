#pragma once

#include <map>

#include "compile/llvm.hpp"

namespace passlens {

constexpr unsigned local_address_space = 3;

/// Gives each variable of the user's a region, numbered alike for all kernels of the module.
void number_variables(llvm::Module& module, const std::map<std::string, Parameter>& declared,
                      std::vector<Variable>& variables);

/// The symbol under which a variable's first values can be found after add_checks.
std::string initial_symbol(size_t variable);

/// Sends every access through the machine, and puts region addresses in place of the variables' real ones.
void add_checks(llvm::Function& function, Program& program);

}  // namespace passlens
