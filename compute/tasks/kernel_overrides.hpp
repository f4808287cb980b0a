#pragma once

#include "tasks/overrides.hpp"

namespace passlens {

/// Lays `file`, the entry, the build options and the strategy over the project's kernel. Each replaces only what it
/// names. The launch stays unless the new kernel cannot take it; then a note says so, and it is left to be guessed.
/// The project's stages must be final, since build options may name their sizes.
void override_kernel(const Overrides& overrides, const std::optional<std::string>& file, Project& project,
                     const TaskEvents& events);

}  // namespace passlens
