#pragma once

#include <set>

#include "findings/replay_result.hpp"

namespace passlens {

constexpr Schedule all_schedules[] = {Schedule::serial, Schedule::lockstep, Schedule::reverse, Schedule::shuffled,
                                      Schedule::gpu};

/// "fault stale-read global groups" for each, without repeats.
inline std::set<std::string> kinds_of(const Replay& replay) {
    std::set<std::string> kinds;
    for (const Finding& found : replay.findings)
        kinds.insert(fmt::format("{} {} {}{}{}", found.is_fault() ? "fault" : "note", name_of(found.kind),
                                 name_of(found.space), found.across ? " " : "",
                                 found.across ? name_of(*found.across) : ""));
    return kinds;
}

}  // namespace passlens
