#pragma once

#include "machine/machine.hpp"
#include "tools/finding_log.hpp"

namespace passlens {

/// A listener that looks for one kind of fault. The machine and the log must outlive it.
class Detector : public Listener {
public:
    Detector(Machine& machine, FindingLog& log) : machine_(&machine), log_(&log) {}

    void on_launch() override;

protected:
    /// What every finding says of the running work-item's access.
    Finding example(FindingKind kind, uint32_t region, int64_t offset, size_t size, uint32_t site) const;
    /// The kernel's parameters that were given this region.
    std::vector<std::string> parameters_of(uint32_t region) const;
    void set_other_site(Finding& finding, uint32_t site) const;

    Machine& machine() const { return *machine_; }
    FindingLog& log() const { return *log_; }

private:
    Machine* machine_;
    FindingLog* log_;
};

}  // namespace passlens
