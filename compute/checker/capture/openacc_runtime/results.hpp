#pragma once

#include "openacc_runtime/log.hpp"

namespace passlens::openacc {

/// Follows what regions write, to find what nothing uses.
class Results {
public:
    explicit Results(Log& log) : log_(&log) {}

    /// A region wrote to the block. `is_watched` if any read of the host's copy will be seen.
    void note_written(const Block& block, bool is_watched);
    void note_used(const Block& block);
    void note_copied_back(const Block& block) { kept_.erase(block.allocation); }
    void note_returned() { ++returns_; }
    /// For the program's end.
    void report_unused();

private:
    struct Kept {
        std::string name;
        Site region;
        bool is_watched = false, is_used = false;
        size_t returns_before = 0;
    };

    Log* log_;
    std::map<int, Kept> kept_;  ///< Those that have not come back, by allocation.
    size_t returns_ = 0;
};

}  // namespace passlens::openacc
