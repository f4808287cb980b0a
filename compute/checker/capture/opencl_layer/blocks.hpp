#pragma once

#include <utility>

#include "journal/journal.hpp"

// Boxes of bytes, as OpenCL's copies describe them.
namespace passlens::layer {

using Action = decltype(HostCommand::action);
using Actions = std::vector<Action>;

struct Extent {
    size_t bytes = 0, rows = 1, slices = 1;

    size_t total() const { return bytes * rows * slices; }
};

/// In an allocation if it names one, and otherwise in the host's memory.
struct Block {
    Extent extent;
    int allocation = -1;
    size_t offset = 0;
    uint8_t* host = nullptr;
    size_t row_pitch = 0, slice_pitch = 0;

    /// A pitch of 0 means no padding.
    Block pitched(size_t row, size_t slice) const;
    /// Moved by bytes, rows and slices.
    Block moved(const size_t* origin) const;
    /// From its first byte to its last.
    size_t reach() const { return (extent.slices - 1) * slice_pitch + (extent.rows - 1) * row_pitch + extent.bytes; }
    bool is_dense() const { return reach() == extent.total(); }
    std::span<uint8_t> host_span() const { return {host + offset, reach()}; }
    bool overlaps(std::span<const uint8_t> other) const {
        return host + offset < other.data() + other.size() && other.data() < host + offset + reach();
    }

    /// The rows of the host's memory, one after the other.
    Bytes gathered() const;
};

Block device_block(int allocation, size_t offset, Extent extent);
Block host_block(const void* memory, Extent extent);

/// Between two allocations, slice by slice.
Actions copies_of(const Block& from, const Block& to);
Actions uploads_of(Journal& journal, const Bytes& rows, const Block& to);
/// One for each slice.
Actions reads_of(const Block& from, bool is_probe);

}  // namespace passlens::layer
