#include "machine/atomics.hpp"

#include "machine/arithmetic.hpp"
#include "recording/meeting_rules.hpp"

namespace passlens {
namespace {

using abi::Operation;

Strength strength_of(int order, int scope) {
    const bool both = order == __ATOMIC_ACQ_REL || order == __ATOMIC_SEQ_CST;
    return {both || order == __ATOMIC_ACQUIRE || order == __ATOMIC_CONSUME, both || order == __ATOMIC_RELEASE,
            checked_enum(scope, Scope::device)};
}

/// Empty unless the bytes lie in memory that work-items share.
std::optional<Ordering::Location> location_of(const Machine& machine, uint64_t address, size_t size) {
    const Region& region = machine.region(abi::region_of(address));
    const uint64_t offset = region.offset_of(address);
    if (!region.memory || !region.holds(offset, size)) return std::nullopt;
    Ordering::Location location{region.space,
                                uint64_t{region.memory->number} << abi::region_shift | (region.base + offset)};
    std::memcpy(&location.value, region.data() + offset, size);
    return location;
}

void check_orders(Machine& machine, const AtomicCall& call, Operation operation, uint32_t site) {
    const int of_load = operation == Operation::load            ? call.order
                        : operation == Operation::swap_if_equal ? call.failure_order
                                                                : __ATOMIC_RELAXED;
    if (of_load == __ATOMIC_RELEASE || of_load == __ATOMIC_ACQ_REL)
        machine.tell_breach({MeetingRule::load_releases, site});
    if (operation == Operation::store && call.order != __ATOMIC_SEQ_CST && strength_of(call.order, call.scope).acquires)
        machine.tell_breach({MeetingRule::store_acquires, site});
}

}  // namespace

uint64_t run_atomic(Machine& machine, const AtomicCall& call, uint32_t site) {
    const Scalar type = checked_enum(call.type, Scalar::f64);
    const Operation operation = checked_enum(call.operation, Operation::decrement);
    const size_t size = size_of(type);
    check_orders(machine, call, operation, site);
    const auto location = location_of(machine, call.address, size);
    const bool is_observed = machine.program().sites[site].is_observed;
    const bool reads = operation != Operation::store && (operation != Operation::exchange || is_observed);
    uint64_t old = location ? location->value : 0;
    if (!location && reads) std::memcpy(&old, machine.load(call.address, size, site), size);

    const bool fails = operation == Operation::swap_if_equal && old != bits_of(type, call.expected);
    const Strength strength = strength_of(fails ? call.failure_order : call.order, call.scope);
    AtomicAccess atomic{strength.scope, operation != Operation::load && !fails};
    // Another schedule would bring this atomic first, and a kernel that ignores its result could not tell.
    if (location && is_observed) atomic.follows_others = machine.observe(*location, strength) && atomic.writes;
    if (location && reads) machine.load_atomically(call.address, size, site, atomic);
    if (!atomic.writes) return old;
    const uint64_t written = combine(operation, type, old, call.operand);
    machine.store_atomically(call.address, size, site, reinterpret_cast<const uint8_t*>(&written), atomic);
    if (location) machine.publish(*location, written, operation != Operation::store, strength);
    return old;
}

void run_fence(Machine& machine, uint32_t fences, int order, int scope) {
    machine.fence(fences, strength_of(order, scope));
}

const uint8_t* load_flag(Machine& machine, uint64_t address, size_t size, uint32_t site) {
    if (const auto location = location_of(machine, address, size)) machine.observe(*location, {});
    return machine.load(address, size, site);
}

void store_flag(Machine& machine, uint64_t address, size_t size, uint32_t site, const uint8_t* value) {
    const auto location = location_of(machine, address, size);
    machine.store(address, size, site, value);
    if (location) machine.publish(*location, location_of(machine, address, size)->value, false, {});
}

}  // namespace passlens
