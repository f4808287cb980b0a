#pragma once

#include "tools/host_faults.hpp"

namespace passlens {

/// Notes bytes that the host reads back and then uploads unchanged. A recording holds equal bytes once, so the read and
/// the upload name the same allocation.
class RoundTripDetector : public Detector {
public:
    RoundTripDetector(Machine& machine, FindingLog& log) : Detector(machine, log), faults_(machine, log) {}

    void on_command_end(const HostCommand& command) override;

private:
    HostFaultLog faults_;
    std::map<int, int> reads_;  ///< The command that last gave each allocation of the host's.
    std::set<int> uploaded_;
};

}  // namespace passlens
