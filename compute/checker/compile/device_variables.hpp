#pragma once

#include "compile/frontend.hpp"
#include "recording/device_variable.hpp"

namespace passlens {

/// Leaves out those whose first values are addresses, which only a machine can give.
std::vector<DeviceVariable> device_variables_of(const Translation& translation);

}  // namespace passlens
