#pragma once

#include "tools/detector.hpp"
#include "tools/shadow.hpp"

namespace passlens {

/// Accesses of the same bytes, one of them a write, with nothing to order them.
///
/// A cell keeps the last write and three reads: the last, one by another work-item of the same phase, and one by
/// another group. Whoever writes next, one of the three races with it if any read does.
class RaceDetector : public Detector {
public:
    using Detector::Detector;

    bool wants_reads(const Region& region) const override { return region.may_race; }
    bool wants_writes() const override { return true; }
    void on_launch() override;
    void on_access(const Access& access) override;

private:
    /// An access as it meets one cell.
    struct Touch {
        const Access& access;
        const Clock& clock;
        const Clock::Moment& now;
        Cell* cell;
        size_t offset, size;  ///< Of the cell, in the region.

        std::optional<Across> race_with(Cell::Record record) const;
    };

    void note_read(const Touch& touch);
    void note_write(const Touch& touch);
    void report(const Touch& touch, FindingKind kind, Excuse excuse, Across across, Cell::Record record,
                bool read_first = false);
    bool is_atomic(uint32_t site) const { return machine().program().sites[site & ~Cell::read_first].is_atomic; }

    BySpace<std::vector<Shadow>> shadows_;  ///< By their memories' numbers.
};

}  // namespace passlens
