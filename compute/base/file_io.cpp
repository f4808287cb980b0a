#include "base/file_io.hpp"

#include <atomic>
#include <cstring>
#include <fstream>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace passlens {
namespace {

constexpr size_t max_text_bytes = size_t{64} << 20;

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

}  // namespace

void require_readable(const fs::path& path, std::string_view what) {
    if (::access(path.c_str(), R_OK) != 0)
        throw InputError("Cannot open the {} \"{}\": {}. Check the path.", what, path.string(), std::strerror(errno));
    if (fs::is_directory(path)) throw InputError("The {} \"{}\" is a folder. Name a file.", what, path.string());
}

std::string read_file(const fs::path& path, std::string_view what, size_t max_bytes) {
    require_readable(path, what);
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (file.read(block.data(), block.size()) || file.gcount() > 0) {
        bytes.append(block.data(), file.gcount());
        if (bytes.size() > max_bytes)
            throw InputError("The {} \"{}\" is over the limit of {} MB.", what, path.string(), max_bytes >> 20);
    }
    return bytes;
}

std::string read_text_file(const fs::path& path, std::string_view what) {
    std::string text = read_file(path, what, max_text_bytes);
    if (text.find('\0') != std::string::npos)
        throw InputError("The {} \"{}\" is not UTF-8 text. Save it as UTF-8.", what, path.string());
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return replaced(replaced(std::move(text), "\r\n", "\n"), "\r", "\n");
}

void write_file(const fs::path& path, std::string_view bytes) {
    static std::atomic<int> serial;
    std::error_code unresolved;
    const fs::path resolved = fs::weakly_canonical(path, unresolved);  // A link keeps pointing at the new file.
    const fs::path& target = unresolved ? path : resolved;
    const fs::path draft = target.parent_path() / fmt::format(".passlens-{}-{}.tmp", ::getpid(), serial++);

    struct stat old {};
    const bool replaces = ::stat(target.c_str(), &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) throw InputError("Cannot write \"{}\": it is not a file.", path.string());
    const bool allowed = !replaces || ::access(target.c_str(), W_OK) == 0;
    const int file = allowed ? ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    const bool saved = file >= 0 && write_all(file, bytes) &&
                       (!replaces || (::fchmod(file, old.st_mode) == 0 && ::fdatasync(file) == 0)) &&
                       ::rename(draft.c_str(), target.c_str()) == 0;
    const int cause = errno;
    if (file >= 0) ::close(file);
    if (saved) return;
    ::unlink(draft.c_str());
    throw InputError("Cannot write \"{}\": {}. Nothing was changed.", path.string(), std::strerror(cause));
}

void make_folder(const fs::path& path) {
    if (std::error_code error; !fs::create_directories(path, error) && error)
        throw InputError("Cannot create the folder \"{}\": {}.", path.string(), error.message());
}

fs::path resolved_path(const fs::path& path) {
    const fs::path whole = fs::absolute(path);
    std::error_code unreadable;
    const fs::path folder = fs::weakly_canonical(whole.parent_path(), unreadable);
    return unreadable ? whole : folder / whole.filename();
}

std::string relative_name(const fs::path& path, const fs::path& folder) {
    const std::string name = path.lexically_proximate(folder).string();
    return name.find(':') == std::string::npos ? name : "./" + name;  // Or it could be taken for "sample:NAME".
}

fs::path unused_path(const fs::path& wanted) {
    fs::path path = wanted;
    for (int number = 2; fs::exists(path); ++number)
        path.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    return path;
}

bool same_file(const fs::path& one, const fs::path& other) {
    std::error_code missing;
    return fs::equivalent(one, other, missing);
}

fs::path cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache) return fs::path(cache) / "passlens";
    if (const char* home = std::getenv("HOME"); home && *home) return fs::path(home) / ".cache/passlens";
    return {};
}

}  // namespace passlens
