#include "system/sealed_folder.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace passlens {
namespace {

constexpr uint64_t least_free_bytes = 32 << 20;
/// Every start looks at each file. This many take a few milliseconds.
constexpr size_t most_files = 1500;
constexpr int most_processes = 256;

/// Each file by a line that any change to it would change. Empty files, such as locks and marks of use, go apart.
std::map<std::string, fs::path> listing_of(const fs::path& folder, std::vector<fs::path>& empty) {
    std::map<std::string, fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        struct stat about {};
        if (::lstat(entry->path().c_str(), &about) != 0 || S_ISDIR(about.st_mode)) continue;
        if (about.st_size == 0)
            empty.push_back(entry->path());
        else
            files[fmt::format("{} {} {}.{}", entry->path().string(), about.st_size, about.st_ctim.tv_sec,
                              about.st_ctim.tv_nsec)] = entry->path();
    }
    return files;
}

/// Code is loaded from it, so it must be the user's alone.
bool is_private_folder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    ::mkdir(path.c_str(), 0700);
    struct stat about {};
    return ::lstat(path.c_str(), &about) == 0 && S_ISDIR(about.st_mode) && about.st_uid == ::geteuid() &&
           (about.st_mode & 022) == 0;
}

}  // namespace

std::string own_folder_name() {
    return fmt::format("passlens-{}", ::geteuid());
}

SealedFolder::SealedFolder(std::string_view name, std::vector<fs::path> bases) {
    const char* temporary = std::getenv("TMPDIR");
    for (const char* place : {temporary ? temporary : "/tmp", "/var/tmp", "/dev/shm"})
        bases.push_back(fs::path(place) / own_folder_name());
    // Where all are full, one may yet hold what is needed.
    for (const uint64_t free_bytes : {least_free_bytes, uint64_t{0}})
        for (const fs::path& base : bases)
            if (take_in(fs::absolute(base), name, free_bytes)) return;
    path_.clear();
    lock_.release();
}

bool SealedFolder::take_in(const fs::path& base, std::string_view name, uint64_t free_bytes) {
    struct statvfs disk {};
    if (!is_private_folder(base) || ::statvfs(base.c_str(), &disk) != 0 ||
        (disk.f_flag & (ST_NOEXEC | ST_RDONLY)) != 0 || disk.f_bavail * disk.f_frsize < free_bytes)
        return false;
    for (int slot = 0; slot < most_processes; ++slot) {
        path_ = base / fmt::format("{}-{}", name, slot);
        if (!is_private_folder(path_) || ::access(path_.c_str(), W_OK) != 0) break;
        if (lock_.take(path_) && remove_unsealed()) return true;
    }
    return false;
}

bool SealedFolder::remove_unsealed() {
    std::vector<fs::path> doubtful;
    const auto files = listing_of(path_, doubtful);
    std::error_code error;
    sealed_.clear();
    std::ifstream seal(seal_file());
    for (std::string line; files.size() <= most_files && std::getline(seal, line);) sealed_.insert(line);
    for (const auto& [line, file] : files)
        if (!sealed_.contains(line)) doubtful.push_back(file);
    if (sealed_.empty()) doubtful.assign(fs::directory_iterator(path_, error), {});
    return std::ranges::all_of(doubtful, [&](const fs::path& file) {
        fs::remove_all(file, error);
        return !error;
    });
}

void SealedFolder::seal() {
    if (path_.empty()) return;
    std::vector<fs::path> empty;
    std::set<std::string> lines;
    for (const auto& [line, path] : listing_of(path_, empty)) {
        lines.insert(line);
        if (sealed_.contains(line)) continue;
        // Or a power cut could leave a sealed file with nothing in it.
        const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
        ::fdatasync(file);
        ::close(file);
    }
    if (std::exchange(sealed_, lines) == lines) return;
    std::ofstream seal(seal_file());
    for (const std::string& line : lines) seal << line << '\n';
}

}  // namespace passlens
