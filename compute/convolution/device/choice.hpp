#pragma once

#include "device/device.hpp"

// Plans for a pass that weighs colours are those of its last plain pass, on a band.
namespace passlens {

/// The plans that might be the fastest for a pass, by their estimates, the likeliest first. Fusing is left out.
/// There is only one unless the pass is exact.
std::vector<Plan> contenders(Shape shape, const Pass& pass, bool is_tame, const DeviceLimits& limits);

/// What "auto" comes to: the fastest of the contenders by measured time, or by estimate until they are measured.
/// On a window's device, never one that has to be compiled first while another is ready, and
/// never one that the device's compiler rejects.
Plan fastest_plan(Device& device, Shape shape, const Pass& pass, bool is_tame, int passes);

}  // namespace passlens
