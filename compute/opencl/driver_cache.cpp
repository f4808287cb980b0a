#include "opencl/driver_cache.hpp"

#include <fstream>
#include <map>
#include <optional>
#include <set>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "system/file_io.hpp"

namespace passlens {
namespace {

constexpr auto pocl_variable = "POCL_CACHE_DIR";
constexpr uint64_t least_free_bytes = 32 << 20;
/// Every start looks at each file. This many take a few milliseconds.
constexpr size_t most_files = 1500;
constexpr int most_processes = 256;

struct DriverFolder {
    std::string name = "built-in";
    fs::path path;
    std::set<std::string> sealed;

    fs::path seal_file() const { return fs::path(path) += ".seal"; }
};

/// Never destroyed, since it is sealed at exit.
DriverFolder& driver_folder() {
    static auto* folder = new DriverFolder;
    return *folder;
}

/// Each file by a line that any change to it would change. PoCL's empty files are locks and marks of use.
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

/// Returns whether only sealed files are left.
bool remove_unsealed(DriverFolder& folder) {
    std::vector<fs::path> doubtful;
    const auto files = listing_of(folder.path, doubtful);
    std::error_code error;
    folder.sealed.clear();
    if (files.size() > most_files)
        return fs::remove_all(folder.path, error) > 0 && fs::create_directory(folder.path, error);
    std::ifstream seal(folder.seal_file());
    for (std::string line; std::getline(seal, line);) folder.sealed.insert(line);
    for (const auto& [line, file] : files)
        if (!folder.sealed.contains(line)) doubtful.push_back(file);
    return std::ranges::all_of(doubtful, [&](const fs::path& file) { return fs::remove(file, error); });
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

bool take_folder_in(const fs::path& base, uint64_t free_bytes, DriverFolder& folder) {
    struct statvfs disk {};
    if (!is_private_folder(base) || ::statvfs(base.c_str(), &disk) != 0 ||
        (disk.f_flag & (ST_NOEXEC | ST_RDONLY)) != 0 || disk.f_bavail * disk.f_frsize < free_bytes)
        return false;
    for (int slot = 0; slot < most_processes; ++slot) {
        folder.path = base / fmt::format("{}-{}", folder.name, slot);
        if (!is_private_folder(folder.path)) break;
        // Held until the process ends.
        const int lock = ::open((fs::path(folder.path) += ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        if (lock < 0) break;
        if (::flock(lock, LOCK_EX | LOCK_NB) == 0 && ::access(folder.path.c_str(), W_OK) == 0 &&
            remove_unsealed(folder))
            return true;
        ::close(lock);
    }
    folder.path.clear();
    return false;
}

void take_folder(DriverFolder& folder, const std::optional<std::string>& chosen) {
    const std::string own = fmt::format("passlens-{}", ::geteuid());
    const char* temporary = std::getenv("TMPDIR");
    std::vector<fs::path> bases;
    if (chosen && !chosen->empty()) bases.push_back(fs::path(*chosen) / own);
    if (!cache_folder().empty()) bases.push_back(cache_folder() / "driver");
    for (const char* place : {temporary ? temporary : "/tmp", "/var/tmp", "/dev/shm"})
        bases.push_back(fs::absolute(fs::path(place) / own));
    // Where all are full, one may yet hold what is needed.
    for (const uint64_t free_bytes : {least_free_bytes, uint64_t{0}})
        for (const fs::path& base : bases)
            if (take_folder_in(base, free_bytes, folder)) return;
}

}  // namespace

void name_driver_cache(std::string_view name) {
    driver_folder().name = name;
}

void with_driver_cache(const std::function<void()>& start_drivers) {
    DriverFolder& folder = driver_folder();
    const char* variable = std::getenv(pocl_variable);
    const auto chosen = variable ? std::optional<std::string>(variable) : std::nullopt;
    if (folder.path.empty()) {
        take_folder(folder, chosen);
        std::atexit(seal_driver_cache);
    }
    if (!folder.path.empty()) ::setenv(pocl_variable, folder.path.c_str(), 1);
    start_drivers();
    // Workers take folders of their own.
    chosen ? ::setenv(pocl_variable, chosen->c_str(), 1) : ::unsetenv(pocl_variable);
}

void seal_driver_cache() {
    DriverFolder& folder = driver_folder();
    if (folder.path.empty()) return;
    std::vector<fs::path> empty;
    std::set<std::string> lines;
    for (const auto& [line, path] : listing_of(folder.path, empty)) {
        lines.insert(line);
        if (folder.sealed.contains(line)) continue;
        // Or a power cut could leave a sealed file with nothing in it.
        const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
        ::fdatasync(file);
        ::close(file);
    }
    if (std::exchange(folder.sealed, lines) == lines) return;
    std::ofstream seal(folder.seal_file());
    for (const std::string& line : lines) seal << line << '\n';
}

}  // namespace passlens
