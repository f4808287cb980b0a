#pragma once

#include <set>

#include "projects/project.hpp"

namespace passlens {

/// Which kernels may run on a device. On a CPU device a kernel is native code, so one from a file needs the user's
/// leave.
class Trust {
public:
    /// A kernel that `is_foreign` is treated as one from a file, although it has none.
    explicit Trust(bool is_foreign = false) : is_foreign_(is_foreign) {}

    bool covers(const Document& document) const {
        const auto& kernel = document.project.kernel;
        return kernel && (!(document.kernel_on_disk || is_foreign_) || files_.contains(kernel->file));
    }

    void extend_to(const KernelSpec& kernel) { files_.insert(kernel.file); }

private:
    bool is_foreign_;
    std::set<std::string> files_;
};

}  // namespace passlens
