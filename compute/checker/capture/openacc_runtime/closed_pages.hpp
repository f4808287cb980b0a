#pragma once

#include <vector>

#include "openacc_runtime/ranges.hpp"

namespace passlens::openacc {

/// A library that is already built has no hooks. Closing the pages of an old value makes its first touch known.
class ClosedPages {
public:
    ClosedPages() { note_this_stack(); }

    /// Closes those that lie wholly in it, and returns whether there are any.
    bool close(Range bytes);
    /// For good, and all that it touches.
    void open(Range bytes);
    bool is_closed(uintptr_t address) { return closed_.within({address, address + 1}).front() != nullptr; }
    std::vector<Range> open_parts(Range bytes);

    /// Opens them for the runtime's own use, until `restore`.
    void lift(Range bytes);
    void restore();

    /// All that it touches.
    static Range pages_of(Range bytes);

private:
    void note_this_stack();

    RangeMap<bool> closed_, stacks_;
    std::vector<Range> lifted_;
};

}  // namespace passlens::openacc
