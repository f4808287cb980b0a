#pragma once

#include "base/control.hpp"
#include "programs/nvcc_command.hpp"

namespace passlens {

/// Does what nvcc would, for a program whose kernels run in the replay. Throws InputError with the compiler's errors,
/// or Incomplete, naming a part of the toolkit that we lack.
void build_cuda(const NvccCommand& command, const Control& control);

}  // namespace passlens
