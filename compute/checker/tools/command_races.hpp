#pragma once

#include "ordering/command_order.hpp"
#include "tools/host_faults.hpp"

namespace passlens {

/// Commands that touch the same bytes, one of them writing, with nothing to order them. Only the launches that overlap
/// another command are followed, so a program with one in-order queue pays nothing.
class CommandRaceDetector : public Detector {
public:
    CommandRaceDetector(Machine& machine, FindingLog& log);

    bool follows_accesses() const override { return has_overlaps_; }
    bool wants_reads(const Region& region) const override { return is_followed(region); }
    void on_access(const Access& access) override;
    void on_command_end(const HostCommand& command) override;

private:
    enum Use : uint8_t { reads = 1, writes = 2, updates_atomically = 4 };

    /// Ranges of bytes, in order and apart.
    using Ranges = std::vector<std::pair<size_t, size_t>>;

    struct Footprint {
        int command;
        Use use;
        Ranges ranges;
    };

    /// A launch's uses of one memory, a set of bits for each byte.
    struct Marks {
        std::string name;
        Bytes uses;
        size_t first = SIZE_MAX, end = 0;
    };

    bool is_followed(const Region& region) const {
        return overlaps_[machine().command_index()] && region.space != Space::local;
    }
    void add_rows(const Copy::End& end, std::array<size_t, 2> region, Use use);
    void add_launch();
    void add(uint32_t memory, const std::string& name, Footprint footprint);
    std::string sentence_on(const Footprint& earlier, const Footprint& later) const;

    CommandOrder order_;
    std::vector<bool> overlaps_;
    bool has_overlaps_;
    HostFaultLog faults_;
    std::map<uint32_t, Marks> marks_;                       ///< By memory.
    std::map<uint32_t, std::vector<Footprint>> unsettled_;  ///< By memory: of commands that a later one may overlap.
};

}  // namespace passlens
