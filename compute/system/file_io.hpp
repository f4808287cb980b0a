#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace passlens {

namespace fs = std::filesystem;

constexpr size_t max_text_bytes = size_t{64} << 20;

/// Throws InputError, naming the file as a `what`, unless it can be read.
void require_readable(const fs::path& path, std::string_view what);

std::string read_file(const fs::path& path, std::string_view what, size_t max_bytes);

/// Replaces the file in one step, so that a full disk or a kill leaves the old one whole.
void write_file(const fs::path& path, std::string_view bytes);

/// The same from several pieces, without waiting for the disk: for what is large and can be made again.
void write_result(const fs::path& path, std::initializer_list<std::string_view> pieces);

void make_folder(const fs::path& path);

/// Absolute, with no ".." and with links among its folders followed, as the system would. It need not exist.
fs::path resolved_path(const fs::path& path);

/// How a file in `folder` names `path`. Both are resolved paths.
std::string relative_name(const fs::path& path, const fs::path& folder);

/// `wanted`, or the same with a number before its ending if that name is taken.
fs::path unused_path(const fs::path& wanted);

bool same_file(const fs::path& one, const fs::path& other);

/// Where results that can be made again are kept. Empty if the user has no home.
fs::path cache_folder();
/// Where work is kept from one start to the next. Empty if the user has no home.
fs::path state_folder();

}  // namespace passlens
