#pragma once

#include <deque>
#include <map>

#include "machine/memory.hpp"
#include "recording/recording.hpp"

namespace passlens {

/// The memory that lasts from launch to launch, and the host's commands on it.
class Store {
public:
    /// The recording must outlive it.
    explicit Store(const Recording& recording);

    /// Takes in the allocations that the recording has gained. The earlier ones must not have moved.
    void grow();
    const Recording& recording() const { return *recording_; }

    /// An allocation as a region. A freed one has no bytes.
    Region region_of(int allocation);
    /// A program's file-scope variable, made when it is first asked for. `initial` may be null.
    Memory& variable(int program, uint32_t index, size_t bytes, const uint8_t* initial);
    /// For bytes that last one launch, such as a struct's. They are the same ones for the same index.
    Memory& temporary(uint32_t index, const Bytes& value);

    /// These need allocations that are not freed.
    void copy(const Copy& copy);
    void fill(const Pattern& pattern);

    /// Returns the allocations that are gone with it: itself and its sub-buffers.
    std::vector<int> free(int allocation);
    bool is_freed(int allocation) const { return is_freed_[allocation]; }

private:
    Memory& memory_of(int allocation);

    const Recording* recording_;
    std::deque<Memory> allocations_;  ///< Those of the host are made when something writes them.
    std::vector<bool> is_freed_;
    std::multimap<int, int> parts_;
    std::map<std::pair<int, uint32_t>, Memory> others_;  ///< By program; temporaries are of none.
};

}  // namespace passlens
