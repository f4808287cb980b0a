#pragma once

#include <cstdlib>
#include <memory>

#include "launch/finding.hpp"

namespace passlens {

/// Who last touched some bytes. A stamp names a work-item between two barriers.
struct Cell {
    enum Record { write, read, sibling_read, foreign_read, record_count };
    static constexpr uint16_t read_first = 0x8000;  ///< In the write's site.

    uint32_t stamps[record_count];
    uint16_t sites[record_count];
};

/// A cell for each granule of some memory. Granules start wide, and split when an access takes part of one.
class Shadow {
public:
    /// The cells of an access.
    std::pair<Cell*, Cell*> cells(size_t memory_bytes, size_t offset, size_t size) {
        if (!cells_ || ((offset | size) & ((size_t{1} << shift_) - 1)) != 0) refine(memory_bytes, offset | size);
        return {cells_.get() + (offset >> shift_), cells_.get() + ((offset + size) >> shift_)};
    }

    size_t granule() const { return size_t{1} << shift_; }

private:
    void refine(size_t memory_bytes, size_t alignment);

    std::unique_ptr<Cell[], decltype(&std::free)> cells_{nullptr, std::free};
    int shift_ = 4;
};

/// A buffer, a file-scope variable, or one group's local array.
struct Memory {
    Bytes data;
    Bytes written;  ///< 1 for each byte that something wrote.
    size_t unwritten = 0;
    Shadow shadow;

    void reset(size_t bytes, uint8_t poison);
    void fill(size_t offset, const uint8_t* from, size_t size);
    void mark_written(size_t offset, size_t size);
};

/// What a pointer's high bits name.
struct Region {
    std::string name;
    Space space = Space::global;
    size_t bytes = 0;
    const Buffer* buffer = nullptr;
    Memory* memory = nullptr;  ///< Null for private memory.
    size_t private_offset = 0;
    bool may_race = false;  ///< Whether anything may write it while it is being read.
};

inline bool is_picture(const Region& region) {
    return region.buffer && region.buffer->layout.is_picture;
}

}  // namespace passlens
