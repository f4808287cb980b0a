#include "recording/meeting_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {

RuleText text_of(MeetingRule rule) {
    switch (rule) {
    case MeetingRule::uneven_flags:
        return {FindingKind::undefined_use, "Undefined use: the {item}s of a {group} give a barrier different flags",
                "{Who} gave it other flags than {other} did.",
                "Give every {item} the same flags. To order both kinds of memory, join them with |."};
    case MeetingRule::exit_before_barrier:
        return {FindingKind::divergent_barrier, "Divergent barrier: part of a {group} has left before it",
                "{Who} waits here, but {other} had left the kernel.",
                "In CUDA a barrier does not wait for threads that have exited. In OpenCL this would be undefined.",
                true};
    case MeetingRule::grid_not_met:
        return {FindingKind::divergent_barrier, "Divergent barrier: only part of the grid reaches it",
                "{Who} waits here with {0} of {1} {group}s. The others have left the kernel.",
                "Every {item} of the grid must reach it, or the rest wait for ever. Guard only the loads and stores."};
    case MeetingRule::waits_for_unstarted_group:
        return {FindingKind::undefined_use, "Undefined use: {group}s wait for one that cannot start",
                "{0} {group}s wait in this loop for a later one, and no GPU holds that many at once.",
                "Only the end of a launch holds all {group}s. Split the kernel in two here."};
    case MeetingRule::mask_not_met:
        return {
            FindingKind::divergent_barrier, "Divergent barrier: a lane that the mask names never comes",
            "{Who} waits here with the mask {0:#010x}, but lane {1}, {other}, waits at line {other_line}, or with "
            "another mask.",
            "Let every lane of the mask make the same call, or make the mask with __ballot_sync before the branch."};
    case MeetingRule::outside_own_mask:
        return {FindingKind::undefined_use, "Undefined use: a lane calls with a mask that leaves it out",
                "{Who} is lane {1}, and gave the mask {0:#010x}.",
                "Name every lane that makes the call, or keep the others from making it."};
    case MeetingRule::absent_source:
        return {FindingKind::undefined_use, "Undefined use: a value is taken from a lane that takes no part",
                "{Who} asked for that of lane {0}, which has left, is not in the mask, or does not exist.",
                "Keep the whole {warp} running, and let the lanes that have no data give a neutral value such as 0."};
    case MeetingRule::uneven_source:
        return {FindingKind::undefined_use, "Undefined use: a broadcast is given different sources",
                "{Who} asked for {0}, and {other} for {1}.",
                "All must name the same one. For a source of its own for each, use a shuffle or local memory."};
    case MeetingRule::uneven_copy:
        return {
            FindingKind::undefined_use,
            "Undefined use: the {item}s of a {group} give an asynchronous copy different arguments",
            "{Who} gave it another {text} than {other} did.",
            "The whole {group} makes one copy. Work its arguments out from the {group}'s id, not from the {item}'s."};
    case MeetingRule::uneven_wait:
        return {FindingKind::undefined_use, "Undefined use: the {item}s of a {group} wait for different events",
                "{Who} waits for another event than {other} does.",
                "Give wait_group_events the same list in every {item}."};
    case MeetingRule::unknown_event:
        return {FindingKind::undefined_use, "Undefined use: an event is used that no copy gave",
                "{Who} passed it here.",
                "Pass what async_work_group_copy returned. Only a copy takes 0, which starts a new event."};
    case MeetingRule::copy_never_awaited:
        return {FindingKind::undefined_use,
                "Undefined use: the kernel ends while an asynchronous copy may be under way",
                "{Who} was the last of its {group} to leave, and none had waited for this copy.",
                "Keep the copy's event, and give it to wait_group_events before the kernel ends."};
    case MeetingRule::load_releases:
        return {FindingKind::undefined_use, "Undefined use: an atomic load is asked to release",
                "{Who} gave a load, or a compare-and-swap that fails, an order that releases.",
                "A load can be relaxed, acquire or seq_cst."};
    case MeetingRule::store_acquires:
        return {FindingKind::undefined_use, "Undefined use: an atomic store is asked to acquire",
                "{Who} gave a store an order that acquires.", "A store can be relaxed, release or seq_cst."};
    }
    return {};
}

}  // namespace passlens
