#pragma once

#include "machine/memory.hpp"
#include "ordering/signal.hpp"
#include "recording/recording.hpp"

namespace passlens {

/// What an atomic access has beyond a plain one. One that both reads and writes is told twice.
struct AtomicAccess {
    Scope scope = Scope::device;
    bool writes = false;
    bool follows_others = false;  ///< It counts as later than the atomics whose value it has read.
};

/// A read or write that lies inside its region.
struct Access {
    uint32_t region_id = 0;
    const Region* region = nullptr;
    size_t offset = 0;
    size_t size = 0;
    uint32_t site = 0;
    bool is_write = false;
    const uint8_t* value = nullptr;  ///< Of a write, which has not happened yet.
    const AtomicAccess* atomic = nullptr;

    /// Where it lies in the region's memory, which other regions may share.
    size_t in_memory() const { return region->base + offset; }
};

/// One that does not. A read gives zeros, and a write does nothing.
struct Stray {
    uint32_t region_id = 0;
    int64_t offset = 0;
    size_t size = 0;
    uint32_t site = 0;
    bool is_write = false;
    std::optional<std::array<int64_t, 3>> coordinates;  ///< In place of the offset, outside an image object.
};

/// A group whose work-items do not all wait at one barrier. The running work-item is the first that does.
struct Divergence {
    uint32_t stop = 0;
    size_t arrived = 0, expected = 0;
    bool is_of_warp = false;
    uint32_t absent_item = 0;
    std::optional<uint32_t> absent_stop;  ///< Empty if it has left the kernel.
};

/// The running work-item, or the launch, does what its language forbids.
struct Breach {
    Rule rule;
    uint32_t site = 0;
    RuleNumbers numbers{};
    uint32_t region_id = 0;  ///< 0 if it concerns no memory.
    int64_t offset = 0;
    size_t size = 0;
    std::optional<uint32_t> other_item;  ///< Of the same group.
    std::optional<uint32_t> other_site;
    std::string_view other_buffer, text;
};

inline Breach breach_by(const Access& access, Rule rule) {
    return {rule, access.site, {}, access.region_id, static_cast<int64_t>(access.offset), access.size};
}

/// Follows a replay. The machine judges nothing: it tells its listeners what happens.
class Listener {
public:
    virtual ~Listener() = default;

    /// Asked after on_launch: whether it hears of every write, and of the reads that it wants.
    virtual bool follows_accesses() const { return false; }
    /// Reads of a region that nobody wants are checked by the kernel itself, and are many times quicker. Asked again
    /// whenever a group starts to run. A listener may still hear of reads that it did not want.
    virtual bool wants_reads(const Region& /*region*/) const { return false; }

    virtual void on_launch() {}
    virtual void on_launch_end() {}
    virtual void on_group(uint32_t /*group*/, bool /*starts*/) {}
    /// Of global, constant and local memory, but not of private memory.
    virtual void on_access(const Access& /*access*/) {}
    /// A read of bytes that nothing wrote: of private memory, or where some listener wants the reads.
    virtual void on_unwritten(const Access& /*access*/) {}
    virtual void on_stray(const Stray& /*stray*/) {}
    virtual void on_divergence(const Divergence& /*divergence*/) {}
    /// For one that follows doubts: the marks of a value that a shuffle takes from an absent lane.
    virtual uint8_t marks_of_absent_value(uint32_t /*site*/) { return 0; }
    virtual void on_breach(const Breach& /*breach*/) {}
    /// The host names an allocation that is freed. The command does nothing.
    virtual void on_dead_command(int /*allocation*/, bool /*is_write*/, const Place& /*place*/) {}
    virtual void on_command_end(const HostCommand& /*command*/) {}
    /// After the last command.
    virtual void on_end() {}
};

}  // namespace passlens
