#pragma once

#include "system/file_io.hpp"

namespace passlens {

/// Keeps a folder to one holder. The system lets go of it when the process ends, however it ends.
class FolderLock {
public:
    FolderLock() = default;
    ~FolderLock() { release(); }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    /// False if another holds it, or it cannot be opened.
    bool take(const fs::path& folder);
    void release();
    bool is_held() const { return descriptor_ >= 0; }

private:
    int descriptor_ = -1;
};

}  // namespace passlens
