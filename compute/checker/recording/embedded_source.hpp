#pragma once

#include <cstdint>

namespace passlens {

/// `passlens build` puts this into each object where nvcc would put a GPU's code. The entry of a sealed Source follows.
struct EmbeddedSource {
    uint64_t entry_bytes = 0;
    int32_t architecture = 0;
    int32_t has_stream_per_thread = 0;
};

}  // namespace passlens
