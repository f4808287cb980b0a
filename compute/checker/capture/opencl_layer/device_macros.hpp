#pragma once

#include "opencl_layer/driver.hpp"
#include "recording/source.hpp"

namespace passlens::layer {

/// A -D or -U for each of a compiler's own macros that the source tests, as the queue's device has them. The device's
/// compiler is asked, so the capture must not be locked.
std::vector<std::string> macro_options_for(const Source& source, cl_command_queue queue);

}  // namespace passlens::layer
