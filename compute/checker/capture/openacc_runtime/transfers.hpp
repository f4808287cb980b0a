#pragma once

#include "openacc_runtime/host_copies.hpp"
#include "openacc_runtime/queues.hpp"
#include "openacc_runtime/results.hpp"

namespace passlens::openacc {

/// Makes blocks, and copies bytes to and from them.
class Transfers {
public:
    Transfers(Log& log, DeviceMemory& memory, Queues& queues, HostCopies& copies, Results& results)
        : log_(&log), memory_(&memory), queues_(&queues), copies_(&copies), results_(&results) {}

    /// Null if there is no room.
    std::shared_ptr<Block> allocate(const Directive& directive, size_t bytes, bool is_scalar = false);
    std::shared_ptr<Block> allocate_or_refuse(const Directive& directive, size_t bytes, bool is_scalar = false);
    void release(const Directive& directive, Block& block);

    void upload(const Directive& directive, const uint8_t* from, Block& block, Range offsets);
    void download(const Directive& directive, Block& block, Range offsets, uint8_t* to);
    /// The same, between the two copies of something that is present.
    void upload(const Directive& directive, Mapping& mapping, Range host);
    void download(const Directive& directive, Mapping& mapping, Range host);
    /// For attaching and detaching.
    static void set_pointer(Mapping& mapping, uintptr_t host_address, uintptr_t value);

private:
    /// Returns whether all was written, padding too.
    bool check_written(Block& block, Range offsets);

    Log* log_;
    DeviceMemory* memory_;
    Queues* queues_;
    HostCopies* copies_;
    Results* results_;
};

}  // namespace passlens::openacc
