#pragma once

#include "live_messages/live_messages.hpp"
#include "machine/machine.hpp"

namespace passlens::live {

/// Notes what a launch's host would learn from a GPU, and what it touches of the memory that the host shares.
class LaunchWatcher : public Listener {
public:
    explicit LaunchWatcher(const Machine& machine) : machine_(&machine) {}

    /// For the next launch, which the reply must outlive.
    void watch(const std::vector<int>& allocations, Reply& reply);

    bool follows_accesses() const override { return !touches_.empty(); }
    bool wants_reads(const Region& region) const override;
    void on_access(const Access& access) override;
    void on_stray(const Stray& stray) override;
    void on_breach(const Breach& breach) override;
    void on_launch_end() override;

private:
    const Machine* machine_;
    Reply* reply_ = nullptr;
    std::map<int, std::array<Touch, 2>> touches_;  ///< By allocation: its reads, and its writes.
};

}  // namespace passlens::live
