#pragma once

#include "opencl_layer/objects.hpp"

namespace passlens::layer {

/// Why the specification has a device refuse this launch. Empty if it does not.
std::string reason_to_refuse(const Launch& launch, const KernelObject& kernel, cl_kernel handle, cl_device_id device);

}  // namespace passlens::layer
