#pragma once

#include "launch/finding.hpp"

namespace passlens {

enum class Schedule : uint8_t { lockstep, serial, reverse, shuffled, gpu };

template <>
struct Names<Schedule> {
    static constexpr std::string_view what = "schedule";
    static constexpr std::string_view words[] = {"lockstep", "serial", "reverse", "shuffled", "gpu"};
};

/// Who runs when. The same order gives the same result on every machine.
struct Order {
    Schedule schedule = Schedule::serial;
    uint32_t seed = 1;
    uint32_t resident_groups = 32;  ///< For the schedule "gpu".

    bool operator==(const Order&) const = default;
    void serialize(auto& archive) { archive(schedule, seed, resident_groups); }
};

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

    std::vector<uint32_t> unwritten_pixels;  ///< Of the result, as indices.

    bool has_faults() const { return std::ranges::any_of(findings, &Finding::is_fault); }
    std::string_view verdict() const { return !unfinished.empty() ? "incomplete" : has_faults() ? "faulty" : "clean"; }
    void serialize(auto& archive) { archive(output, findings, unfinished, ran_out_of_time, unwritten_pixels); }
};

}  // namespace passlens
