#pragma once

#include "cuda_runtime/host_accesses.hpp"
#include "cuda_runtime/streams.hpp"
#include "cuda_runtime/written_bytes.hpp"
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
    bool is_watched = false;  ///< A program that runs by itself has no one to report to.
    WrittenBytes written;
    bool is_output = false;    ///< A command wrote to it, and the host has not been seen to read a gap since.
    std::vector<Use> pending;  ///< Which the host has not awaited.

    bool has_own_pages() const { return kind == pinned || kind == managed; }
    /// For the pages of these bytes, apart from any that it shares with other memory.
    void allow(size_t first, size_t end, PageAccess access) const;
};

/// The host's memory that a device may use while the host goes on. While the host must keep out, its pages are closed,
/// which shows the touches that are not heard of.
class HostMemory {
public:
    HostMemory(Gpu& gpu, Streams& streams) : gpu_(&gpu), streams_(&streams) {}

    Block& add(const Block& block);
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

    /// Reports it if it comes too early, or reads output that nothing wrote.
    void note(const HostAccess& access);
    /// On output with gaps, which a library may have read unheard.
    void remark_on_gaps();

    void open_pages();
    void close_pages();
    /// False if it is in no block. One that is not the host's is the runtime's own.
    bool mend(const MemoryFault& fault, bool is_hosts);

private:
    void push(Block& block);
    void remark_on_gaps(Block& block);
    /// False if no pending use clashes with the host's.
    bool report_early_touch(Block& block, size_t first, size_t end, bool is_write);
    void report(const Block& block, const Use& pending, size_t byte, std::string_view who, bool is_write);

    Gpu* gpu_;
    Streams* streams_;
    std::map<const uint8_t*, Block> blocks_;
    std::map<int, Block*> by_twin_;
    std::set<Block*> busy_;  ///< Those with pending uses.
};

}  // namespace passlens::cuda
