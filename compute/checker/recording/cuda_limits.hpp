#pragma once

#include <array>
#include <cstddef>

// From the table of compute capabilities in CUDA's programming guide.
namespace passlens::cuda_limits {

constexpr size_t block_threads = 1024;
constexpr std::array<size_t, 3> block_sides{1024, 1024, 64};
constexpr std::array<size_t, 3> grid_sides{0x7fffffff, 65535, 65535};
constexpr size_t static_shared_bytes = 48 << 10;  ///< Also of all shared memory, unless the host asks for more.
constexpr size_t constant_bytes = 64 << 10;

constexpr size_t parameter_bytes(int architecture) {
    return architecture < 700 ? 4096 : 32764;
}

/// Of a block.
constexpr size_t shared_bytes(int architecture) {
    const size_t kilobytes = architecture < 700                           ? 48
                             : architecture < 750                         ? 96
                             : architecture < 800                         ? 64
                             : architecture == 800 || architecture == 870 ? 163
                             : architecture < 900 || architecture >= 1200 ? 99
                                                                          : 227;
    return kilobytes << 10;
}

// No GPU has more of any of these, so a grid that needs more is never resident.
constexpr size_t processors = 192;
constexpr size_t processor_threads = 2048, processor_blocks = 32, processor_shared_bytes = 228 << 10;

}  // namespace passlens::cuda_limits
