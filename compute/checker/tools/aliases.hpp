#pragma once

#include "recording/memory_rules.hpp"
#include "tools/detector.hpp"

namespace passlens {

/// Bytes that a launch reaches two ways, and writes, although one way counts on being alone: a restrict or constant
/// pointer, __ldg, a texture or an image. Each site's bytes are kept for the launch, so no order can hide a pair.
class AliasDetector : public Detector {
public:
    using Detector::Detector;

    bool follows_accesses() const override { return !watches_.empty(); }
    bool wants_reads(const Region& region) const override { return watches_.contains(region.memory); }
    void on_launch() override;
    void on_access(const Access& access) override;

private:
    /// The reading or the writing of a site.
    struct Side {
        Origins origins;
        Route::Means means;
        bool is_write;

        auto operator<=>(const Side&) const = default;
    };

    struct Footprint {
        Side side;
        uint32_t site;
        std::vector<bool> bytes;
        std::vector<size_t> rivals;  ///< Footprints that it must not overlap.
    };

    struct Watch {
        std::vector<Footprint> footprints;
        std::map<std::pair<uint32_t, bool>, size_t> by_site;
    };

    /// What `proud` breaks if `other` touches its bytes.
    std::optional<MemoryRule> rule_between(const Side& proud, const Side& other) const;
    const std::set<Side>& sides_of_program();
    std::map<const Memory*, Origins> ways_to_written_memory() const;
    Footprint& footprint_of(const Access& access, Watch& watch) const;
    void report(const Access& access, const Footprint& one, const Footprint& other) const;

    Origins constant_parameters_ = 0;
    std::map<const Program*, std::set<Side>> sides_;
    std::map<const Memory*, Watch> watches_;
};

}  // namespace passlens
