#pragma once

#include <memory>

#include "openacc_runtime/ranges.hpp"
#include "openacc_runtime/strides.hpp"
#include "recording/allocation.hpp"

namespace passlens::openacc {

/// A place in the program, and the command that it gave, if that was recorded.
struct Site {
    int stack = -1, command = -1;
};

struct Mapping;

/// One allocation on the device.
struct Block : std::enable_shared_from_this<Block> {
    /// What is known of a byte.
    enum State : uint8_t {
        written = 1,
        uploaded = 2,
        newer = 4,        ///< A region wrote it, and the host has not been given it.
        used = 8,         ///< A later region read what was written.
        overridden = 16,  ///< The host wrote its own copy while this was newer.
        outdated = 32,    ///< It was uploaded in place of a result that never came back.
        read_now = 64,
        written_now = 128,
    };
    /// What unwritten memory holds, so that a program that counts on zeros goes wrong as it may on a device.
    static constexpr uint8_t filler = 0xCD;

    std::string name;
    Range addresses;          ///< By which regions reach it.
    uint8_t* data = nullptr;  ///< The same, unless it is a declared variable outside a region.
    Bytes states;
    Bytes settled;  ///< Its bytes before the present region.
    std::vector<Mapping*> mappings;
    int allocation = -1;  ///< In the recording, which leaves scalars out.
    Site made, copied, changed, removed, outdated_by;
    size_t alignment = 1;  ///< Shorter gaps in what was written are a struct's padding.
    Range touched;         ///< Offsets, in the present region.
    Strides strides;       ///< In the present region, if it is among the first that use the block.
    int regions = 0;       ///< That have touched it.
    bool was_read_last = false;
    bool is_removed = false;
    bool is_spoiled = false;  ///< A fault was found that explains whatever else is wrong with its values.

    size_t size() const { return addresses.size(); }
    Range all() const { return {0, size()}; }
};

/// Keeps blocks far apart, so that an index that leaves one is blamed on it and harms nothing.
class DeviceMemory {
public:
    DeviceMemory();

    /// Any thread may ask.
    bool holds(Range range) const { return all_.holds(range); }
    /// The one that an address in `holds` is nearest to, even if it was removed. May be null.
    Block* nearest(uintptr_t address) const { return slots_[(address - all_.begin) / slot_bytes].get(); }

    /// Null if there is no room.
    std::shared_ptr<Block> allocate(size_t bytes);
    void release(Block& block);
    size_t free_bytes() const { return capacity - used_bytes_; }

    static constexpr size_t capacity = size_t{16} << 30;

private:
    static constexpr size_t slot_bytes = size_t{16} << 20, slot_count = size_t{1} << 18;

    uint8_t* start_;
    Range all_;
    std::vector<std::shared_ptr<Block>> slots_;
    size_t next_slot_ = 0, used_bytes_ = 0;
};

}  // namespace passlens::openacc
