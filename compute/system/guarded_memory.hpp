#pragma once

#include <cstdint>
#include <span>

namespace passlens {

/// Pages of zeros of their own, or null.
uint8_t* map_pages(size_t bytes);
void unmap_pages(uint8_t* start, size_t bytes);

enum class PageAccess : uint8_t { none, read, all };

/// For every page in which some of the bytes lie.
void allow_pages(const uint8_t* start, size_t bytes, PageAccess access);

/// An access of this process that the processor refused.
struct MemoryFault {
    uint8_t* address = nullptr;  ///< Null for one that no page could have, which is then among the registers.
    bool is_write = false;
    std::span<const uint64_t> registers;
};

/// `mend` runs on the thread that made the access. If it returns true the access is tried again, and otherwise the
/// fault takes its usual course.
void handle_memory_faults(bool (*mend)(const MemoryFault& fault));

}  // namespace passlens
