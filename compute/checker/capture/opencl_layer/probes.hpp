#pragma once

#include "opencl_layer/enqueue.hpp"

// Looks at what a launch has left on the device, while the program's call waits.
namespace passlens::layer {

/// Records it for comparing with the replay, as long as that costs little beside the program's own time.
void probe(const Enqueuing& launch, const std::set<MemoryPointer>& memories);

/// For a launch that cannot be replayed: uploads of what it left, so that later ones are checked on the right bytes.
Actions results_of(const Enqueuing& launch, const std::set<MemoryPointer>& memories);

}  // namespace passlens::layer
