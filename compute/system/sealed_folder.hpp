#pragma once

#include <set>
#include <vector>

#include "system/folder_lock.hpp"

namespace passlens {

/// A folder for a library that trusts its own cache. It has room, code can run from it, no other process is using it,
/// and it holds only files that are as they were when it was last sealed.
class SealedFolder {
public:
    /// Takes one called `name` and a number, in the first of `bases` that will do, or else among temporary files.
    /// The path is empty if there is none.
    SealedFolder(std::string_view name, std::vector<fs::path> bases);

    const fs::path& path() const { return path_; }
    /// Vouches for all that it holds now.
    void seal();

private:
    bool take_in(const fs::path& base, std::string_view name, uint64_t free_bytes);
    /// Returns whether only sealed files are left.
    bool remove_unsealed();
    fs::path seal_file() const { return fs::path(path_) += ".seal"; }

    fs::path path_;
    FolderLock lock_;
    std::set<std::string> sealed_;
};

/// A name for this user's own folder in a place that all users share.
std::string own_folder_name();

}  // namespace passlens
