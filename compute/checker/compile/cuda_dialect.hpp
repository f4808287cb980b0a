#pragma once

#include "compile/dialect.hpp"

namespace passlens {

/// Among a source's options, it makes the prelude declare its rare parts too.
constexpr auto rare_parts_option = "-D__REPLAY_RARE_PARTS";

Dialect cuda_dialect(const Source& source);

}  // namespace passlens
