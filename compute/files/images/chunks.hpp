#pragma once

#include <string>
#include <string_view>
#include <vector>

// The parts of JPEG, PNG and WebP files, where their metadata lies.
namespace passlens {

enum class Container { jpeg, png, webp, tiff, bmp, other };

Container container_of(std::string_view file);

// How the contents of JPEG's segments start.
constexpr std::string_view jfif_start("JFIF\0", 5);
constexpr std::string_view exif_start("Exif\0\0", 6);
constexpr std::string_view xmp_start("http://ns.adobe.com/xap/1.0/\0", 29);
constexpr std::string_view photoshop_start("Photoshop 3.0\0", 14);
constexpr size_t max_segment_bytes = 65'533;

struct Chunk {
    std::string_view name;  ///< Of a JPEG's segment, the marker's second byte.
    std::string_view content;
    std::string_view whole;
};

/// Up to the first that is damaged, and of a JPEG those before the pixels. None for other containers.
std::vector<Chunk> chunks_of(std::string_view file);

std::string chunk_bytes(Container container, std::string_view name, std::string_view content);

}  // namespace passlens
