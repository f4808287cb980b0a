#pragma once

#include <map>
#include <memory>
#include <set>

#include <llvm/IR/Module.h>

#include "recording/signature.hpp"

namespace passlens {

struct Translation {
    Inspection inspection;
    std::unique_ptr<llvm::Module> module;  ///< Null after an error.
    /// File-scope variables and local arrays by symbol, with their names and types in the source.
    std::map<std::string, Parameter> variables;
    std::set<std::string> managed_symbols;
    size_t constant_bytes = 0;  ///< Of CUDA's __constant__ variables.
};

/// Compiles OpenCL C or CUDA to unoptimised IR with line numbers. `entries` may name template instances.
/// Throws Incomplete if the errors come from valid CUDA that the replay lacks.
Translation translate(const Source& source, const std::vector<std::string>& entries, llvm::LLVMContext& context);

}  // namespace passlens
