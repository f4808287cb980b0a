#pragma once

#include "commands/options.hpp"

namespace passlens {

/// Lays --kernel (`file`), --entry, --options and --strategy over the project's kernel. Each replaces only what it
/// names. The launch stays unless the new kernel cannot take it; then a note says so, and it is left to be guessed.
/// The project's stages must be final, since build options may name their sizes.
void apply_kernel_flags(const Options& options, const Options::Text& file, Project& project);

}  // namespace passlens
