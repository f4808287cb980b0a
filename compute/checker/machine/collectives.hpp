#pragma once

#include <span>

#include "machine/machine.hpp"

namespace passlens {

/// One work-item's part in a shuffle, vote, reduction or scan.
struct Contribution {
    uint32_t item = 0;
    uint32_t site = 0;
    const uint64_t* arguments = nullptr;  ///< Of __replay_collect.
};

/// Works out each one's answer. They are of the present group, in the order of their ids. Sources count from
/// `first_item`.
void collect(Machine& machine, std::span<const Contribution> parts, uint32_t first_item, std::span<uint64_t> answers);

/// The places of __replay_collect's arguments.
enum CollectArgument {
    collect_scope,
    collect_lanes,
    collect_how,
    collect_operation,
    collect_type,
    collect_value,
    collect_source
};

}  // namespace passlens
