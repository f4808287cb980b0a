#pragma once

#include "openacc_runtime/closed_pages.hpp"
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
    bool is_implied = false;    ///< The pointer of s.p[0:n], which GCC makes present, though the standard does not.
    bool is_host_freed = false;

    Range offsets_of(Range part) const { return {part.begin - host.begin + offset, part.end - host.begin + offset}; }
    uintptr_t device_address(uintptr_t address) const { return block->addresses.begin + offset + address - host.begin; }
};

/// Knows which of the host's bytes a region has left behind, while they are present and afterwards.
class HostCopies {
public:
    HostCopies(Log& log, ClosedPages& pages) : log_(&log), pages_(&pages) {}

    /// A region wrote these offsets of the block.
    void fall_behind(const Block& block, Range offsets);
    /// Returns whether a library's read of the host's copy of these offsets will be seen.
    bool watch(const Block& block, Range offsets);
    /// Keeps what is needed of a mapping that is about to go.
    void keep(const Mapping& mapping);
    void note_result_came_back() { has_results_ = true; }
    bool is_empty() const { return behind_.is_empty(); }

    void read(Range range);
    /// Only a library's first read of a closed page is heard of, so it stands for the page.
    void read_page(uintptr_t address);
    /// An upload of an old value is a fault only once a region reads it, so it is marked. Returns who changed it.
    std::optional<Site> mark_outdated(Range range, Bytes& states);
    void write(Range range);
    void forget(Range range);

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

    /// Of either.
    struct View {
        Range host;
        const uint8_t *host_then = nullptr, *values = nullptr;
        uint8_t* states = nullptr;
        const std::string* name = nullptr;
        Site changed;
        bool is_spoiled = false;
        bool has_served = false;  ///< It has left the device, and other results have come back.

        bool is_old(uintptr_t address) const;
        std::optional<uintptr_t> first_old(Range range) const;
        /// By a library, whose writes are not heard of.
        bool is_overwritten(Range range) const;
        bool may_be_scratch(uintptr_t address) const;
    };

    View view_of(const Source& source) const;
    /// Before it is read. A library that changed any byte may have written all that was not closed.
    void excuse_overwritten(Range range);

    Log* log_;
    ClosedPages* pages_;
    RangeMap<Source> behind_;
    bool has_results_ = false;
};

}  // namespace passlens::openacc
