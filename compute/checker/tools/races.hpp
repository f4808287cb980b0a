#pragma once

#include "tools/detector.hpp"
#include "tools/shadow.hpp"

namespace passlens {

/// Accesses of the same bytes, one of them a write, with nothing to order them.
///
/// A cell keeps the last write and three reads: the last, one by another work-item of the same phase, and one by
/// another group. Whoever writes next, one of the three races with it if any read does. Atomics do not race with each
/// other, so a plain write that an atomic displaces is kept as well.
class RaceDetector : public Detector {
public:
    using Detector::Detector;

    bool wants_reads(const Region& region) const override { return region.may_race; }
    bool follows_accesses() const override { return true; }
    void on_launch() override;
    void on_access(const Access& access) override;

private:
    /// The other side of a race.
    struct Rival {
        const Cell& cell;
        Cell::Record record;
        Race race;
        size_t offset;  ///< Of the cell, in the region.
    };

    void keep_displaced(const Access& access, const Cell& cell, size_t offset, size_t size);
    void check_displaced(const Access& access, FindingKind kind);
    void report_stale_read(const Access& access, const Cell& cell, Race race, size_t offset);
    void note_read(const Access& access);
    void note_write(const Access& access);
    void report(const Access& access, const Rival& rival, FindingKind kind, Excuse excuse, bool read_first = false);
    bool is_atomic(uint32_t site) const { return machine().program().sites[site & ~Cell::read_first].is_atomic; }

    BySpace<std::vector<Shadow>> shadows_;    ///< By their memories' numbers.
    BySpace<std::vector<Shadow>> displaced_;  ///< The same, with only the write of each cell in use.
};

}  // namespace passlens
