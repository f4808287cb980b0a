#pragma once

#include "openacc_runtime/transfers.hpp"

namespace passlens::openacc {

/// What is on the device, by its address on the host. Whatever a device's runtime refuses ends the program.
class PresentTable {
public:
    PresentTable(Log& log, Transfers& transfers, HostCopies& copies)
        : log_(&log), transfers_(&transfers), copies_(&copies) {}

    /// Null unless all of it is present. An empty range stands for its first byte.
    Mapping* holder_of(Range host);
    /// Null if none of it is present. Refuses a part.
    Mapping* find(Range host);
    Mapping& require(Range host);
    /// The same address if it is not present.
    uintptr_t device_address(uintptr_t host);

    /// Makes room for it, with no counts yet.
    Mapping& add(const Directive& directive, Range host, bool is_scalar = false);
    Mapping& add(Range host, const std::shared_ptr<Block>& block, size_t offset);
    /// If no count is left: copies `copied_out` back, which may be empty, and removes it.
    void remove_if_unused(const Directive& directive, Mapping& mapping, Range copied_out);
    /// Leaves its block on the device.
    void remove(Mapping& mapping);

    /// `enter data` and `exit data`, for one array.
    Mapping& enter(const Directive& directive, Range host, bool copies);
    void exit(const Directive& directive, Range host, bool copies, bool finalizes);

    /// `bias` leads from where the pointer points to what is present.
    void attach(uintptr_t pointer, size_t bias);
    void detach(uintptr_t pointer, bool finalizes);

    void note_freed(Range host);

private:
    Log* log_;
    Transfers* transfers_;
    HostCopies* copies_;
    RangeMap<std::shared_ptr<Mapping>> mappings_;
};

/// The value of the host's pointer at an address.
uintptr_t pointer_at(uintptr_t address);

}  // namespace passlens::openacc
