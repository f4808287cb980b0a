#pragma once

#include <string>

#include <clang/Basic/Diagnostic.h>

namespace passlens {

/// If the error comes from valid CUDA that the replay lacks: what to call that. Otherwise empty.
std::string cuda_gap_behind(const clang::Diagnostic& error);

}  // namespace passlens
