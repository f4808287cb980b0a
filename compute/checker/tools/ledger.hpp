#pragma once

#include <unordered_map>

#include "ordering/clock.hpp"
#include "tools/shadow.hpp"

namespace passlens {

/// The accesses of one space that may still race, but for which a Cell has no room: all atomics, for one.
class Ledger {
public:
    static constexpr size_t block_bytes = 16;  ///< No granule is wider.

    /// What the accesses of one entry have in common.
    struct Kind {
        uint16_t site = 0;
        uint16_t bytes = 0;  ///< A bit for each of the block's.
        bool is_write = false;
        Scope scope = Scope::item;  ///< Of an atomic.
        Past past = Past::steady;   ///< Of a write. It becomes `changed_in_phase` once its value is gone.

        bool operator==(const Kind&) const = default;
    };

    struct Entry : Kind {
        std::vector<uint32_t> stamps;  ///< Never empty.
        uint32_t only_group = 0;       ///< Or `many_groups`.
        uint32_t behind_phase = 0;     ///< All are known to lie before this phase of their group, if it is not 0.
        size_t last_found = 0;
    };
    static constexpr uint32_t many_groups = UINT32_MAX;

    struct Block {
        std::vector<Entry> entries;
        uint32_t group = 0;  ///< In local memory: the group that has it now.
    };

    static uint16_t bytes_of(size_t offset, size_t size) { return ((1U << size) - 1) << offset % block_bytes; }

    void clear();
    bool is_empty() const { return blocks_.empty(); }

    /// `owner` is the running group in local memory, and 0 elsewhere. Null if nothing is kept there.
    Block* find(uint32_t memory, size_t offset, uint32_t owner);
    Block& open(uint32_t memory, size_t offset, uint32_t owner);
    /// Returns its entry.
    Entry& add(Block& block, const Kind& kind, uint32_t stamp, uint32_t group);
    /// After the kinds of some have been changed.
    static void join_equal_entries(Block& block);
    void erase_if(Block& block, const auto& is_needless) {
        std::erase_if(block.entries, [&](const Entry& entry) {
            if (!is_needless(entry)) return false;
            bytes_ -= std::min(bytes_, sizeof(Entry) + heap_overhead + sizeof(uint32_t) * (entry.stamps.size() - 1));
            return true;
        });
    }

private:
    static constexpr size_t heap_overhead = 32;

    static uint64_t key_of(uint32_t memory, size_t offset) { return uint64_t{memory} << 36 | offset / block_bytes; }
    void take(size_t bytes);

    std::unordered_map<uint64_t, Block> blocks_;
    std::vector<bool> has_blocks_;  ///< By memory.
    size_t bytes_ = 0;
};

}  // namespace passlens
