#pragma once

#include "compile/dialect.hpp"

namespace passlens {

Dialect opencl_dialect(const Source& source);

}  // namespace passlens
