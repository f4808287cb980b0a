#pragma once

#include <deque>

#include "openacc_runtime/log.hpp"

namespace passlens::openacc {

/// Works out what arrays hold, from the first regions that use them. It serves only to show and compare them.
class ArrayShapes {
public:
    explicit ArrayShapes(Log& log) : log_(&log) {}

    /// At a region's end, with the runs that it wrote.
    void note_use(const Block& block, std::span<const Range> written);
    /// Then for all of its blocks, whose small ones may hold a picture's sides.
    void end_region(std::span<Block* const> blocks);

private:
    enum class Evidence : uint8_t { none, sides, like_another, rows };
    struct Known {
        int allocation = 0;
        size_t elements = 0;
        Layout layout;
        Evidence evidence = Evidence::none;
        size_t channels = 1;  ///< As its own accesses show.
        bool is_recorded = false;
    };

    static void try_sides(Known& array, const std::vector<size_t>& sides);
    static void try_like(Known& array, const Known& other);

    Log* log_;
    std::deque<Known> recent_;
};

}  // namespace passlens::openacc
