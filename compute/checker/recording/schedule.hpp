#pragma once

#include <cstdint>

#include "base/names.hpp"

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

}  // namespace passlens
