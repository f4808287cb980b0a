#pragma once

#include "openacc_runtime/log.hpp"

namespace passlens::openacc {

/// An entry of the present table.
struct Mapping {
    Range host;
    uint8_t* host_data = nullptr;  ///< The same, unless it is a declared variable inside a region.
    std::shared_ptr<Block> block;
    size_t offset = 0;  ///< In the block, which the members of a struct share.
    int structured = 0, dynamic = 0;
    std::map<uintptr_t, int> attached;  ///< By the host's address of each pointer.
    /// The host's bytes when the device's were last written. Libraries change them unseen, so only this tells.
    Bytes host_then;
    bool is_permanent = false;  ///< Of `declare` outside a function, or of acc_map_data.
    bool is_host_freed = false;

    Range offsets_of(Range part) const { return {part.begin - host.begin + offset, part.end - host.begin + offset}; }
    uintptr_t device_address(uintptr_t address) const { return block->addresses.begin + offset + address - host.begin; }
};

/// Knows which of the host's bytes a region has left behind, while they are present and afterwards.
class HostCopies {
public:
    explicit HostCopies(Log& log) : log_(&log) {}

    /// A region wrote these offsets of the block.
    void fall_behind(const Block& block, Range offsets);
    /// Keeps what is needed of a mapping that is about to go.
    void keep(const Mapping& mapping);
    void note_result_came_back() { has_results_ = true; }
    bool is_empty() const { return behind_.is_empty(); }

    void read(Range range);
    /// An upload of an old value is a fault only once a region reads it, so it is marked. Returns who changed it.
    std::optional<Site> mark_outdated(Range range, Bytes& states);
    void write(Range range);
    void forget(Range range) { behind_.erase(range); }

private:
    /// What a mapping knew when it went.
    struct Remains {
        Range host;
        Bytes host_then, values, states;
        std::string name;
        Site changed;
        bool is_spoiled = false;
    };
    struct Source {
        const Mapping* mapping = nullptr;
        std::shared_ptr<Remains> remains;
    };

    /// Calls `visit` with each byte that holds an old value. It returns whether it wants more of that array.
    void for_old_bytes(Range range, const auto& visit);

    Log* log_;
    RangeMap<Source> behind_;
    bool has_results_ = false;
};

}  // namespace passlens::openacc
