#pragma once

#include "base/names.hpp"
#include "recording/rule.hpp"

namespace passlens {

/// Of what a program's host code may do.
enum class HostRule : uint8_t {
    refused_call,
    unordered_commands,
    unwritten_read_back,
    unawaited_transfer,
    still_mapped,
    released_memory,
    not_shared_memory,
    changed_host_memory,
    round_trip,
    acc_host_pointer,
    acc_shallow_copy,
    acc_device_pointer,
    acc_outside_clause,
    acc_deleted,
    acc_partly_present,
    acc_not_present,
    acc_unwritten_read,
    acc_unwritten_output,
    acc_lost_result,
    acc_lost_upload,
    acc_old_input,
    acc_stale_copy,
    acc_unordered,
    acc_dropped_result,
    acc_unused_result,
    kernel_follows_host_pointer,
    host_follows_device_pointer,
    shared_memory_not_awaited,
    unfilled_list,
};

/// Recordings hold these names, so none may change.
template <>
struct Names<HostRule> {
    static constexpr std::string_view what = "rule";
    static constexpr std::string_view words[] = {
        "refused-call",
        "unordered-commands",
        "unwritten-read-back",
        "unawaited-transfer",
        "still-mapped",
        "released-memory",
        "not-shared-memory",
        "changed-host-memory",
        "round-trip",
        "acc-host-pointer",
        "acc-shallow-copy",
        "acc-device-pointer",
        "acc-outside-clause",
        "acc-deleted",
        "acc-partly-present",
        "acc-not-present",
        "acc-unwritten-read",
        "acc-unwritten-output",
        "acc-lost-result",
        "acc-lost-upload",
        "acc-old-input",
        "acc-stale-copy",
        "acc-unordered",
        "acc-dropped-result",
        "acc-unused-result",
        "kernel-follows-host-pointer",
        "host-follows-device-pointer",
        "shared-memory-not-awaited",
        "unfilled-list",
    };
};

}  // namespace passlens
