#pragma once

#include "projects/kernel_spec.hpp"
#include "recording/signature.hpp"

namespace passlens {

/// The side of the first launch's square groups, if it is a plain number.
std::optional<int> group_side(const KernelSpec& spec);

/// Changes that side, and what follows from it: the range's rounding, a tile's size, and the macros and arguments that
/// are named for a group or tile. Numbers that only happen to be the same stay. `text` is the kernel's source.
void set_group_side(KernelSpec& spec, int side, const std::string& text, const Inspection& kernels);

}  // namespace passlens
