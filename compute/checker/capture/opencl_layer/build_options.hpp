#pragma once

#include "opencl_layer/driver.hpp"
#include "recording/source.hpp"

namespace passlens::layer {

/// Those of a build's options that change what the source means, with each value attached to its option.
std::vector<std::string> options_in(const char* text);
/// Adds the files that it includes, as they are now.
void seal(Source& source);
/// The options that make the replay define what this device does.
std::vector<std::string> options_for(cl_device_id device);

}  // namespace passlens::layer
