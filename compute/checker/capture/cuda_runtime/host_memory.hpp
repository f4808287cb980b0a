#pragma once

#include "cuda_runtime/streams.hpp"
#include "system/guarded_memory.hpp"

namespace passlens::cuda {

/// Rows of a block that a command uses.
struct Use {
    size_t first = 0, width = 0, pitch = 0, rows = 1;
    bool is_write = false;
    bool is_on_device = false;  ///< The replay sees two such, and orders them itself.
    Issued by;

    size_t end() const { return first + (rows - 1) * pitch + width; }
    /// Its first byte in that range.
    std::optional<size_t> first_in(size_t from, size_t to) const;
};

/// Pinned or managed memory. Once a kernel could reach it, it has a twin on the device.
struct Block {
    enum Kind : uint8_t { pinned, managed, registered, variable };

    std::string name;
    uint8_t* start = nullptr;
    size_t bytes = 0;
    Kind kind = pinned;
    int twin = -1;
    Bytes agreed;              ///< What it held when the twin was last the same.
    std::vector<Use> pending;  ///< Which the host has not awaited.

    bool has_own_pages() const { return kind == pinned || kind == managed; }
    /// For the pages of these bytes, apart from any that it shares with other memory.
    void allow(size_t first, size_t end, PageAccess access) const;
};

/// The host's memory that a device may use while the host goes on. While the host must keep out, its pages are closed.
class HostMemory {
public:
    HostMemory(Gpu& gpu, Streams& streams) : gpu_(&gpu), streams_(&streams) {}

    Block& add(const Block& block) { return blocks_[block.start] = block; }
    /// Awaits everything.
    void remove(Block& block);
    Block* block_at(const void* pointer);
    int twin_of(Block& block);
    std::vector<int> twins() const;

    /// Where a kernel finds what the address points to.
    std::optional<Spot> spot_of(uint64_t address);
    /// These exchange the pointers among some bytes, which start at `offset` of an allocation.
    void point_to_twins(std::span<uint8_t> bytes, size_t offset);
    void point_to_blocks(std::span<uint8_t> bytes, size_t offset) const;

    /// Gives the twins what the host has changed.
    void push();
    /// Reports it if it clashes with a pending one. What it wrote to a twin comes back to the block.
    void note(Block& block, const Use& use);
    void note(const live::Touch& touch, Issued launch);

    void open_pages();
    void close_pages();
    /// False if it is in no block.
    bool mend(const MemoryFault& fault);

private:
    void push(Block& block);
    void report(const Block& block, const Use& pending, size_t byte, std::string_view who, bool is_write);

    Gpu* gpu_;
    Streams* streams_;
    std::map<const uint8_t*, Block> blocks_;
    std::map<int, Block*> by_twin_;
    std::set<Block*> busy_;  ///< Those with pending uses.
};

}  // namespace passlens::cuda
