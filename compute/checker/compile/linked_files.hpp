#pragma once

#include <functional>

#include "compile/frontend.hpp"

namespace passlens {

/// Gives a CUDA file the device functions and variables that it only declares, from the other files that its options
/// name. Those are compiled only while something is missing. Throws Incomplete.
void link_other_files(const Source& source, Translation& translation,
                      const std::function<Translation(const Source&)>& translate_alone);

}  // namespace passlens
