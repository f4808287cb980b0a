#pragma once

#include "recording/rule.hpp"

namespace passlens {

/// Of barriers, shuffles, asynchronous copies and atomics.
enum class MeetingRule : uint8_t {
    uneven_flags,
    exit_before_barrier,
    grid_not_met,
    waits_for_unstarted_group,
    mask_not_met,
    outside_own_mask,
    absent_source,
    uneven_source,
    uneven_copy,
    uneven_wait,
    unknown_event,
    copy_never_awaited,
    load_releases,
    store_acquires,
};

}  // namespace passlens
