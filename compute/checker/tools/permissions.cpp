#include "tools/permissions.hpp"

#include "recording/memory_rules.hpp"

namespace passlens {

PermissionDetector::PermissionDetector(Machine& machine, FindingLog& log)
    : Detector(machine, log),
      has_limited_buffers_(std::ranges::any_of(machine.recording().allocations, [](const Allocation& allocation) {
          return allocation.permission != Permission::read_write;
      })) {}

bool PermissionDetector::follows_accesses() const {
    const Program& program = machine().program();
    for (uint32_t id = abi::first_variable; const Variable& variable : program.variables)
        if (program.writes.include(id++) && variable.space == Space::constant && variable.is_used) return true;
    return has_limited_buffers_;
}

/// A sub-buffer has the limits of its buffer.
Permission PermissionDetector::permission_of(const Region& region) const {
    const Allocation* buffer = region.allocation;
    if (buffer && buffer->part_of && buffer->permission == Permission::read_write)
        buffer = &machine().recording().allocations[buffer->part_of->allocation];
    return buffer ? buffer->permission : Permission::read_write;
}

void PermissionDetector::on_access(const Access& access) {
    const Permission permission = permission_of(*access.region);
    // A buffer that is passed as constant may be passed as global too.
    if (access.is_write && access.region->space == Space::constant && access.region_id < abi::first_allocation)
        machine().tell_breach(breach_by(access, MemoryRule::constant_written));
    else if (access.is_write && permission == Permission::read_only)
        machine().tell_breach(breach_by(access, MemoryRule::read_only_written));
    else if (!access.is_write && permission == Permission::write_only)
        machine().tell_breach(breach_by(access, MemoryRule::write_only_read));
}

}  // namespace passlens
