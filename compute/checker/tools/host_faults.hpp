#pragma once

#include "tools/detector.hpp"

namespace passlens {

/// Logs a broken rule at the line of the present command, or counts it if that line has broken it before.
class HostFaultLog {
public:
    HostFaultLog(const Machine& machine, FindingLog& log) : machine_(&machine), log_(&log) {}

    /// Returns its finding if that is new, and null if it was only counted.
    Finding* add(const Mishap& mishap);

private:
    const Machine* machine_;
    FindingLog* log_;
    std::map<std::tuple<HostRule, Place, std::vector<Place>, Place, std::string>, size_t> entries_;
};

/// What the capture saw the host do wrong, and unwritten bytes that it reads back.
class HostFaultDetector : public Detector {
public:
    HostFaultDetector(Machine& machine, FindingLog& log) : Detector(machine, log), faults_(machine, log) {}

    void on_launch() override;
    void on_command_end(const HostCommand& command) override;

private:
    void check_read(const ReadBack& read);

    HostFaultLog faults_;
    std::map<uint32_t, bool> may_be_list_;  ///< By memory: whether its last writer takes places from a counter.
};

}  // namespace passlens
