#include "system/append_file.hpp"

#include <chrono>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace passlens {

AppendFile::AppendFile(const fs::path& folder)
    : path_(folder / fmt::format("{:020}-{}", std::chrono::steady_clock::now().time_since_epoch().count(), getpid())),
      descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600)) {}

AppendFile::~AppendFile() {
    if (descriptor_ >= 0) close(descriptor_);
}

bool AppendFile::append(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

void AppendFile::mark_as_cut() const {
    std::rename(path_.c_str(), fmt::format("{}{}", path_, cut_ending).c_str());
}

}  // namespace passlens
