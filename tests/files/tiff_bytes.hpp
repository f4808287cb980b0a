#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// TIFF files put together from the specification, so that no library is tested against itself.
namespace passlens {

/// The values as they lie in a little-endian file.
template <typename Value>
std::string bytes_of(std::initializer_list<Value> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(Value)};
}

struct TiffPageBytes {
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t channels = 1;
    uint32_t bits = 8;
    std::vector<std::string> chunks;  ///< Uncompressed strips, or tiles if there is a tile width.
    std::map<uint16_t, std::vector<uint32_t>> tags;

    static constexpr uint16_t photometric = 262, orientation = 274, planar = 284, tile_width = 322, tile_length = 323,
                              extra_samples = 338, sample_format = 339;
};

inline std::string tiff_bytes(const std::vector<TiffPageBytes>& pages) {
    std::string file("II*\0....", 8);
    size_t link = 4;
    for (TiffPageBytes page : pages) {
        auto& tags = page.tags;
        tags.insert({{256, {page.width}}, {257, {page.height}}, {258, {page.bits}}, {277, {page.channels}}});
        tags.insert({TiffPageBytes::photometric, {page.channels > 2 ? 2U : 1U}});
        const bool tiled = tags.contains(TiffPageBytes::tile_width);
        for (const std::string& chunk : page.chunks) {
            tags[tiled ? 324 : 273].push_back(file.size());
            tags[tiled ? 325 : 279].push_back(chunk.size());
            file += chunk;
        }
        std::string directory = bytes_of<uint16_t>({static_cast<uint16_t>(tags.size())});
        for (const auto& [tag, values] : tags) {
            const auto count = static_cast<uint32_t>(values.size());
            directory += bytes_of<uint16_t>({tag, 4}) +
                         bytes_of<uint32_t>({count, count == 1 ? values[0] : static_cast<uint32_t>(file.size())});
            for (const uint32_t value : values) file += bytes_of({value});
        }
        file.replace(link, 4, bytes_of({static_cast<uint32_t>(file.size())}));
        link = file.size() + directory.size();
        file += directory + bytes_of<uint32_t>({0});
    }
    return file;
}

}  // namespace passlens
