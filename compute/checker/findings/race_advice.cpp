#include "findings/race_advice.hpp"

namespace passlens {
namespace {

std::string_view barrier_for(const Finding& race) {
    if (race.is_cuda) return "__syncthreads()";
    return race.space == Space::local ? "barrier(CLK_LOCAL_MEM_FENCE)" : "barrier(CLK_GLOBAL_MEM_FENCE)";
}

std::string advice_on_atomics(const Finding& race) {
    const bool across_groups = race.across == Across::groups;
    if (race.manner == race.other_manner)
        return fmt::format("An atomic is one only within its scope, and these two lie outside each other's. {}.",
                           race.is_cuda    ? "Use the one without _block, or thread_scope_device"
                           : across_groups ? "Give both memory_scope_device"
                                           : "Give both memory_scope_work_group");
    const bool is_plain_read = race.kind == FindingKind::stale_read && race.manner != Manner::atomic;
    const std::string_view rule = "Atomics are safe only among themselves";
    if (across_groups)
        return fmt::format("{}. {}.", rule,
                           is_plain_read ? "Read the total in a later launch"
                                         : "Set the first value from the host or in an earlier launch");
    return fmt::format("{}. Put {} between them and the plain {}.", rule, barrier_for(race),
                       is_plain_read ? "read" : "write");
}

std::string_view advice_on_handing_over(const Finding& race) {
    if (race.is_cuda)
        return "To hand data to another block, write it, call __threadfence(), and then signal with an atomic of the "
               "device's scope. The reader tests that atomic, and calls __threadfence() before it reads. Or use two "
               "launches.";
    return "Relaxed atomics and mem_fence hand no data to another work-group. That takes OpenCL C 2.0, a release and "
           "an "
           "acquire with memory_scope_device, and a test of what the acquire read. Or use two launches.";
}

}  // namespace

std::string race_advice(const Finding& race) {
    const std::string_view item = race.is_cuda ? "thread" : "work-item";
    const bool across_groups = race.across == Across::groups;
    if (race.actor.is_copy || race.other_actor.is_copy) {
        if (across_groups) return "Each work-group's copy needs a part of the buffer that no other group touches.";
        return fmt::format("Put {} before the copy, and wait_group_events before its data is used.", barrier_for(race));
    }
    if (race.manner == Manner::atomic || race.other_manner == Manner::atomic) return advice_on_atomics(race);
    if (across_groups && race.has_fences) return std::string(advice_on_handing_over(race));
    if (race.kind == FindingKind::write_race) {
        if (race.read_came_first)
            return fmt::format(
                "Each reads the old value, so one update is lost. Use {}, or give each {} a place of its own.",
                race.is_cuda ? "atomicAdd" : "atomic_add", item);
        return fmt::format("Give each {} a place of its own, or part the writes with {}.", item,
                           across_groups ? "the end of a launch" : barrier_for(race));
    }
    if (!race.other_buffer.empty())
        return fmt::format("\"{}\" and \"{}\" are one buffer in this launch. Give the result a buffer of its own.",
                           race.name(), race.other_buffer);
    if (across_groups)
        return fmt::format(
            "A barrier holds only one {}; only the end of a launch holds them all. Run each pass as a launch of its "
            "own, and never read the buffer that the pass writes.",
            race.is_cuda ? "block" : "work-group");
    if (race.is_within_warp && race.manner == Manner::is_volatile)
        return fmt::format(
            "The {}s of a {} need not move together, and volatile orders nothing. Put {} between each read and the "
            "next write, and after that write.",
            item, race.is_cuda ? "warp" : "sub-group", race.is_cuda ? "__syncwarp()" : barrier_for(race));
    return fmt::format("Put {} between the write and the read, and again before the memory is reused.",
                       barrier_for(race));
}

}  // namespace passlens
