#pragma once

#include "tools/host_faults.hpp"

namespace passlens {

/// Notes bytes that the host reads back and then uploads unchanged. It needs only a ReadBack, and a Copy from the host.
class RoundTripDetector : public Detector {
public:
    RoundTripDetector(Machine& machine, FindingLog& log) : Detector(machine, log), faults_(machine, log) {}

    void on_command_end(const HostCommand& command) override;

private:
    void note_read(const ReadBack& read);
    void note_upload(const Copy& copy);
    size_t digest_of_hosts(int allocation);

    HostFaultLog faults_;
    std::map<int, size_t> digests_;  ///< Of the host's allocations, which programs upload again and again.
    std::map<size_t, int> reads_;    ///< By the digest of some bytes, the command that last gave them.
    std::set<size_t> uploaded_;
};

}  // namespace passlens
