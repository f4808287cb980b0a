#include "system/folder_lock.hpp"

#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace passlens {

bool FolderLock::take(const fs::path& folder) {
    release();
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (is_held() && ::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) release();
    return is_held();
}

void FolderLock::release() {
    if (is_held()) ::close(std::exchange(descriptor_, -1));
}

}  // namespace passlens
