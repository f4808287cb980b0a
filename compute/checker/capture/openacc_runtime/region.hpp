#pragma once

#include "openacc_runtime/array_shapes.hpp"
#include "openacc_runtime/present_table.hpp"

namespace passlens::openacc {

/// Watches one run of a compute region.
class Region {
public:
    /// The parts of the device that it uses.
    struct Parts {
        Log& log;
        DeviceMemory& memory;
        Queues& queues;
        HostCopies& copies;
        Results& results;
        ArrayShapes& shapes;
        RangeMap<Mapping*>& declared;  ///< Variables, which regions reach by the host's addresses.
        RangeMap<bool>& constants;
    };

    /// Its own variables lie below `stack_top`.
    Region(const Parts& parts, const Directive& directive, const void* stack_top);

    /// Memory that is the region's own, though it is not the device's.
    void allow(Range range) { allowed_.assign(range, true); }
    /// It may write this without a word: GCC reports no struct that a function returns.
    void expect(Block& block);
    void access(Range range, bool is_write);
    void end();

private:
    struct Load {
        const Block* block = nullptr;
        size_t offset = 0;
    };

    void swap_declared();
    void stray(Range range, bool is_write);
    void read(Block& block, Range offsets);
    void report(HostRule rule, const Block& block, int64_t offset, Site other, bool is_write = false);
    void find_silent_writes(Block& block);
    void settle(Block& block, NativeLaunch& launch);

    Parts parts_;
    Directive directive_;
    uintptr_t stack_top_;
    RangeMap<bool> allowed_;
    std::vector<Block*> blocks_;
    std::array<Load, 16> loads_;  ///< The latest that may have been of pointers.
    size_t load_count_ = 0, array_writes_ = 0;
    bool is_faulty_ = false, has_strayed_ = false;
};

}  // namespace passlens::openacc
