#pragma once

#include <cstring>
#include <set>
#include <utility>

#include "recording/allocation.hpp"
#include "recording/space.hpp"

namespace passlens {

class Listener;

/// An allocation's bytes, a file-scope variable, or one group's local array.
struct Memory {
    Bytes data;
    Bytes written;  ///< 1 for each byte that something wrote.
    size_t unwritten = 0;
    /// Small, and unique in its store, or among a launch's local arrays. Tools keep their notes by it.
    uint32_t number = 0;

    void reset(size_t bytes, uint8_t poison);
    void fill(size_t offset, const uint8_t* from, size_t size);
    /// Unwritten bytes stay so.
    void copy(size_t offset, const Memory& from, size_t from_offset, size_t size);

    void mark_written(size_t offset, size_t size) {
        if (unwritten == 0) return;
        if (uint32_t flags = 0; size == sizeof flags) {  // The commonest size. The product adds up its four flags.
            constexpr uint32_t ones = 0x01010101;
            std::memcpy(&flags, &written[offset], sizeof flags);
            std::memcpy(&written[offset], &ones, sizeof ones);
            unwritten -= sizeof flags - (flags * ones >> 24);
            return;
        }
        size_t fresh = 0;
        for (uint8_t *flag = &written[offset], *end = flag + size; flag != end; ++flag)
            fresh += 1 - std::exchange(*flag, 1);
        unwritten -= fresh;
    }
};

/// What a pointer's high bits name.
struct Region {
    std::string name;
    Space space = Space::global;
    size_t bytes = 0;
    const Allocation* allocation = nullptr;
    Memory* memory = nullptr;  ///< Null for private memory.
    size_t base = 0;           ///< Where it starts in its memory, or among a work-item's private bytes.
    bool may_race = true;      ///< Whether anything may write it while it is being read.
    bool is_freed = false;
    Listener* only_reader = nullptr;  ///< If no other wants its reads.

    uint8_t* data() const { return memory->data.data() + base; }
    const uint8_t* written() const { return memory->written.data() + base; }
};

inline bool is_picture(const Region& region) {
    return region.allocation && region.allocation->layout.is_picture;
}

/// What unwritten memory holds: 0, except in the regions of these names.
struct Poison {
    std::set<std::string> regions;
    uint8_t value = 0;

    uint8_t of(const std::string& region) const { return regions.contains(region) ? value : 0; }
};

}  // namespace passlens
