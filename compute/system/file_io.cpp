#include "system/file_io.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include <unistd.h>

#include "base/errors.hpp"
#include "system/pending_file.hpp"

namespace passlens {
namespace {

fs::path user_folder(const char* variable, std::string_view under_home) {
    if (const char* chosen = std::getenv(variable); chosen && *chosen) return fs::path(chosen) / "passlens";
    if (const char* home = std::getenv("HOME"); home && *home) return fs::path(home) / under_home / "passlens";
    return {};
}

}  // namespace

void require_readable(const fs::path& path, std::string_view what) {
    if (::access(path.c_str(), R_OK) != 0)
        throw InputError("Cannot open the {} \"{}\": {}. Check the path.", what, path.string(), std::strerror(errno));
    if (fs::is_directory(path)) throw InputError("The {} \"{}\" is a folder. Name a file.", what, path.string());
}

std::string read_file(const fs::path& path, std::string_view what, size_t max_bytes) {
    require_readable(path, what);
    const auto check_size = [&](size_t size) {
        if (size > max_bytes)
            throw InputError("The {} \"{}\" is over the limit of {} MB.", what, path.string(), max_bytes >> 20);
    };
    const size_t known_size = fs::is_regular_file(path) ? fs::file_size(path) : 0;  // A pipe has none.
    check_size(known_size);
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    bytes.reserve(known_size);
    std::array<char, 1 << 16> block{};
    while (file.read(block.data(), block.size()) || file.gcount() > 0) {
        check_size(bytes.size() + file.gcount());
        bytes.append(block.data(), file.gcount());
    }
    if (!file.eof()) throw InputError("Cannot read the {} \"{}\": {}.", what, path.string(), std::strerror(errno));
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    PendingFile file(path);
    file.write(bytes);
    file.commit(true);
}

void write_result(const fs::path& path, std::initializer_list<std::string_view> pieces) {
    PendingFile file(path);
    for (const std::string_view piece : pieces) file.write(piece);
    file.commit(false);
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
    return user_folder("XDG_CACHE_HOME", ".cache");
}

fs::path state_folder() {
    return user_folder("XDG_STATE_HOME", ".local/state");
}

}  // namespace passlens
