#pragma once

#include "replay/clock.hpp"
#include "replay/memory.hpp"

namespace passlens {

/// A read or write that lies inside its region.
struct Access {
    uint32_t region_id = 0;
    const Region* region = nullptr;
    size_t offset = 0;
    size_t size = 0;
    uint32_t site = 0;
    bool is_write = false;
    const uint8_t* value = nullptr;  ///< Of a write, which has not happened yet. Null for an atomic.
};

/// Follows a replay. It hears of global, constant and local memory, but not of private memory.
class Listener {
public:
    virtual ~Listener() = default;

    /// Reads of a region that nobody wants are quicker. Asked again whenever a group starts to run.
    virtual bool wants_reads(const Region& /*region*/) const { return false; }
    virtual void on_launch() {}
    virtual void on_launch_end() {}
    virtual void on_group(uint32_t /*group*/, bool /*starts*/) {}
    virtual void on_access(const Access& /*access*/) {}
    /// `entry` is its index in the log, and `access` is null if it has no valid place in memory.
    virtual void on_finding(size_t /*entry*/, const Access* /*access*/) {}
};

}  // namespace passlens
