#pragma once

#include "projects/project.hpp"
#include "system/folder_lock.hpp"

namespace passlens {

/// A copy of one window's unsaved work, in a folder of its own. The folder is locked while the draft is in use, so
/// one that is not locked was left by a crash. For one thread at a time.
class Draft {
public:
    /// A new one under `home`. Nothing is written yet.
    explicit Draft(const fs::path& home);

    /// Takes the newest draft under `home` that nobody holds. Null if there is none.
    static std::unique_ptr<Draft> claim_abandoned(const fs::path& home);

    /// `project_path` is where the user saves it, if anywhere, and `project_on_disk` what that file held.
    void store(const Document& document, const fs::path& project_path, const std::string& project_on_disk = {});
    void discard();

    fs::path project_path() const;
    std::string project_on_disk() const;
    /// If the image can no longer be read, the rest of the work comes back on a sample, with a note.
    Document restore() const;

private:
    fs::path folder_;
    FolderLock lock_;
    std::weak_ptr<const Picture> stored_picture_;
};

}  // namespace passlens
