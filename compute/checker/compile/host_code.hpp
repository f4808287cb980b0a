#pragma once

#include <map>
#include <string>

#include <clang/AST/ASTContext.h>

namespace passlens {

/// By their paths.
using FileTexts = std::map<std::string, std::string>;

/// A .cu file often holds its host program too, whose headers are not here. This gives those of the user's files that
/// change when the host's functions are blanked; with `all`, also its types and variables that have errors. Lines stay
/// in place, and so do the preprocessor's own.
FileTexts without_host_code(clang::ASTContext& context, const std::vector<clang::SourceLocation>& errors, bool all);

}  // namespace passlens
