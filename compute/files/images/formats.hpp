#pragma once

#include <optional>
#include <span>
#include <vector>

#include "filter/pixels.hpp"
#include "system/file_io.hpp"

// Every ending of a file that holds pictures, and what can be done with it (docs/files.md).
namespace passlens {

/// Who reads it. An image is told by its content, so libvips's other formats open too.
enum class Medium { image, array, raw_buffer, video };

/// How one picture is written, and what the file can hold of it.
struct StillFormat {
    const char* saver;  ///< For libvips, with its options. Null for Netpbm.
    Depth shallowest, deepest;
    std::string_view channel_counts;
    bool holds_profile = true;
    bool lossy = false;
    bool has_quality = false;  ///< Whether one can be chosen, which makes it lossy.
};

struct FileFormat {
    std::string_view ending;
    Medium medium = Medium::image;
    std::optional<StillFormat> still;  ///< If a picture can be saved in it.
    bool is_animated = false;          ///< Whether frames can be saved in it.
};

std::span<const FileFormat> file_formats();

/// In lower case, with its dot.
std::string ending_of(const fs::path& path);
/// Null if the name's ending is none of theirs.
const FileFormat* format_named(const fs::path& path);
Medium medium_of(const fs::path& path);
bool can_animate(const fs::path& path);

/// The endings in which a picture, or frames, can be saved. The last animation is the lossless one.
std::vector<std::string_view> still_endings();
std::vector<std::string_view> animation_endings();

}  // namespace passlens
