#pragma once

#include "tools/detector.hpp"

namespace passlens {

/// Writes to constant and read-only memory, and reads of write-only memory.
class PermissionDetector : public Detector {
public:
    PermissionDetector(Machine& machine, FindingLog& log);

    bool follows_accesses() const override;
    bool wants_reads(const Region& region) const override { return permission_of(region) == Permission::write_only; }
    void on_access(const Access& access) override;

private:
    Permission permission_of(const Region& region) const;

    bool has_limited_buffers_;
};

}  // namespace passlens
