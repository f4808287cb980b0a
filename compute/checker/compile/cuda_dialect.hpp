#pragma once

#include "compile/dialect.hpp"

namespace passlens {

Dialect cuda_dialect(const Source& source);

}  // namespace passlens
