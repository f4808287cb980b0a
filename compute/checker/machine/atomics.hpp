#pragma once

#include "machine/machine.hpp"

// Atomics, fences and volatile flags, as the running work-item calls them. Only one runs at a time, so they are plain
// reads and writes, around which the ordering is told.
namespace passlens {

/// As resources/replay/hooks.h has them. They come from a kernel, so they may be anything.
struct AtomicCall {
    uint64_t address = 0;
    int type = 0, operation = 0;
    uint64_t operand = 0, expected = 0;
    int order = 0, failure_order = 0, scope = 0;
};

/// Returns the old bits.
uint64_t run_atomic(Machine& machine, const AtomicCall& call, uint32_t site);

void run_fence(Machine& machine, uint32_t fences, int order, int scope);

/// A volatile word hands data on between fences as a relaxed atomic does.
const uint8_t* load_flag(Machine& machine, uint64_t address, size_t size, uint32_t site);
void store_flag(Machine& machine, uint64_t address, size_t size, uint32_t site, const uint8_t* value);

/// Throws Incomplete unless a kernel's number is one of the enum's, up to `last`.
template <typename Enum>
Enum checked_enum(uint64_t number, Enum last) {
    if (number > static_cast<uint64_t>(last))
        throw Incomplete("The kernel calls one of the replay's own functions wrongly.");
    return static_cast<Enum>(number);
}

}  // namespace passlens
