#pragma once

#include "machine/machine.hpp"

namespace passlens {

/// How a launch moves through a buffer, in bytes. Each is 0 where it cannot be told.
struct Steps {
    size_t pixel = 0, row = 0;
};

/// Follows three neighbouring work-items in the middle of each launch.
class StepProbe : public Listener {
public:
    explicit StepProbe(Machine& machine) : machine_(&machine) {}

    bool follows_accesses() const override { return true; }
    bool wants_reads(const Region& region) const override;
    void on_launch() override;
    void on_access(const Access& access) override;
    void on_launch_end() override;

    /// By allocation, from the first launch that shows its rows.
    const std::map<int, Steps>& steps() const { return steps_; }

private:
    using Id = std::array<uint64_t, 3>;

    Machine* machine_;
    std::array<Id, 3> probed_{};  ///< One, the next in x, and the next in y.
    std::map<int, std::array<std::set<size_t>, 3>> offsets_;
    std::map<int, Steps> steps_;
};

}  // namespace passlens
