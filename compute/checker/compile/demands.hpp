#pragma once

#include "compile/frontend.hpp"
#include "machine/demands.hpp"

namespace passlens {

/// `body` is the flattened kernel, in a module that has lost what it does not use.
Demands demands_of(const llvm::Function& body, const Signature& signature, const Translation& translation);

}  // namespace passlens
