#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
}

namespace passlens {

/// Goes ahead of the code generator, and rewrites what that would quietly make right: the cast of a variable's element
/// to a wider type, for which it asks only the element's alignment, and a constant index past a row, which it folds
/// into the next row.
std::unique_ptr<clang::ASTConsumer> new_fault_keeper();

}  // namespace passlens
