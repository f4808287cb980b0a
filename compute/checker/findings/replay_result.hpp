#pragma once

#include "findings/device_comparison.hpp"
#include "findings/finding.hpp"
#include "recording/output.hpp"
#include "recording/schedule.hpp"

namespace passlens {

struct ReplayOptions {
    Order order;
    bool find_faults = true;  ///< Without it, the replay only runs the kernel, safely.
    bool keep_frames = false;
    double time_limit = 30;

    void serialize(auto& archive) { archive(order, find_faults, keep_frames, time_limit); }
};

struct Replay {
    Output output;
    std::vector<Finding> findings;  ///< Faults first, and the likeliest root cause first among them.
    std::string unfinished;         ///< Why it did not finish, if it did not. The findings so far still hold.
    bool ran_out_of_time = false;
    DeviceComparison device;

    bool has_faults() const { return std::ranges::any_of(findings, &Finding::is_fault); }
    std::string_view verdict() const { return !unfinished.empty() ? "incomplete" : has_faults() ? "faulty" : "clean"; }
    void serialize(auto& archive) { archive(output, findings, unfinished, ran_out_of_time, device); }
};

}  // namespace passlens
