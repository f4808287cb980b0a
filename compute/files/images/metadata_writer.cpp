#include "images/metadata_writer.hpp"

#include "images/chunks.hpp"
#include "images/tag_directory.hpp"

namespace passlens {
namespace {

TagDirectory exif_tags(const Metadata& metadata, cv::Size size) {
    TagDirectory tags = read_tags(metadata.exif);
    if (!metadata.dots_an_inch.empty()) {
        tags[tag_x_resolution] = Tag::of_fraction(metadata.dots_an_inch.width);
        tags[tag_y_resolution] = Tag::of_fraction(metadata.dots_an_inch.height);
        tags[tag_resolution_unit] = Tag::of_short(2);
    }
    if (tags.contains(tag_exif)) {
        tags[tag_exif].inside[0][tag_pixel_width] = Tag::of_long(size.width);
        tags[tag_exif].inside[0][tag_pixel_height] = Tag::of_long(size.height);
    }
    return tags;
}

std::string exif_of(const Metadata& metadata, cv::Size size) {
    const TagDirectory tags = exif_tags(metadata, size);
    return tags.empty() ? "" : exif_block(tags, byte_order_of(metadata.exif));
}

std::string pair_bytes(cv::Size2d pair, size_t size, ByteOrder order) {
    return number_bytes(std::llround(pair.width), size, order) + number_bytes(std::llround(pair.height), size, order);
}

/// Takes out the chunks of these names, and puts `added` at an offset before them all.
void exchange_chunks(std::string& file, std::initializer_list<std::string_view> names, size_t at,
                     const std::string& added) {
    const std::vector<Chunk> chunks = chunks_of(file);
    std::vector<std::pair<size_t, size_t>> unwanted;
    for (const Chunk& chunk : chunks)
        if (std::ranges::count(names, chunk.name) > 0)
            unwanted.emplace(unwanted.begin(), chunk.whole.data() - file.data(), chunk.whole.size());
    for (const auto& [start, size] : unwanted) file.erase(start, size);
    file.insert(std::min(at, file.size()), added);
}

// Each of these clears what it has stored.

void embed_in_jpeg(std::string& file, Metadata& left, cv::Size size) {
    std::string segments;
    const auto add = [&](std::string_view marker, std::string_view start, const std::string& content) {
        const bool fits = start.size() + content.size() <= max_segment_bytes;
        if (fits) segments += chunk_bytes(Container::jpeg, marker, std::string(start) + content);
        return fits;
    };
    const cv::Size2d dots = left.dots_an_inch;
    const bool has_dots = std::min(dots.width, dots.height) >= 1 && std::max(dots.width, dots.height) <= UINT16_MAX;
    add("\xE0", jfif_start,
        std::string{1, 1, static_cast<char>(has_dots)} +
            pair_bytes(has_dots ? dots : cv::Size2d(1, 1), 2, ByteOrder::big) + std::string(2, '\0'));
    if (const std::string exif = exif_of(left, size); !exif.empty() && add("\xE1", exif_start, exif)) left.exif.clear();
    left.dots_an_inch = {};
    if (!left.xmp.empty() && add("\xE1", xmp_start, left.xmp)) left.xmp.clear();
    const std::string resource = std::string("8BIM\4\4\0\0", 8) + number_bytes(left.iptc.size(), 4, ByteOrder::big) +
                                 left.iptc + std::string(left.iptc.size() % 2, '\0');
    if (!left.iptc.empty() && add("\xED", photoshop_start, resource)) left.iptc.clear();
    exchange_chunks(file, {"\xE0", "\xE1"}, 2, segments);
}

void embed_in_png(std::string& file, Metadata& left, cv::Size size) {
    constexpr size_t after_header = 33;
    std::string chunks;
    if (!left.dots_an_inch.empty())
        chunks += chunk_bytes(Container::png, "pHYs", pair_bytes(left.dots_an_inch / 0.0254, 4, ByteOrder::big) + '\1');
    if (!left.exif.empty()) chunks += chunk_bytes(Container::png, "eXIf", exif_of(left, size));
    if (!left.xmp.empty())
        chunks += chunk_bytes(Container::png, "iTXt", "XML:com.adobe.xmp" + std::string(5, '\0') + left.xmp);
    exchange_chunks(file, {"pHYs", "eXIf"}, after_header, chunks);
    left = {.iptc = left.iptc};
}

/// libvips always adds Exif, and so writes the extended header.
void embed_in_webp(std::string& file, Metadata& left, cv::Size size) {
    constexpr size_t flags_at = 20;
    constexpr int has_exif = 8, has_xmp = 4;
    if (chunks_of(file).at(0).name != "VP8X") return;
    const std::string exif = exif_of(left, size);
    exchange_chunks(file, {"EXIF"}, std::string::npos,
                    (exif.empty() ? "" : chunk_bytes(Container::webp, "EXIF", exif)) +
                        (left.xmp.empty() ? "" : chunk_bytes(Container::webp, "XMP ", left.xmp)));
    file[flags_at] = static_cast<char>((file[flags_at] & ~has_exif) | (exif.empty() ? 0 : has_exif) |
                                       (left.xmp.empty() ? 0 : has_xmp));
    file.replace(4, 4, number_bytes(file.size() - 8, 4, ByteOrder::little));
    left = {.iptc = left.iptc};
}

void embed_in_tiff(std::string& file, Metadata& left, cv::Size size) {
    constexpr uint16_t byte_type = 1, opaque_type = 7;
    TagDirectory tags = read_tags(file);
    for (const uint16_t name : {tag_x_resolution, tag_y_resolution, tag_resolution_unit}) tags.erase(name);
    tags.merge(exif_tags(left, size));
    if (!left.xmp.empty()) tags[tag_xmp] = {byte_type, left.xmp};
    if (!left.iptc.empty()) tags[tag_iptc] = {opaque_type, left.iptc};
    replace_tags(file, tags);
    left = {};
}

}  // namespace

std::vector<std::string_view> embed_metadata(std::string& file, const Metadata& metadata, cv::Size size) {
    Metadata left = metadata;
    const Container container = container_of(file);
    if (container == Container::jpeg) embed_in_jpeg(file, left, size);
    if (container == Container::png) embed_in_png(file, left, size);
    if (container == Container::webp) embed_in_webp(file, left, size);
    if (container == Container::tiff) embed_in_tiff(file, left, size);
    if (container == Container::bmp)
        file.replace(38, 8, pair_bytes(std::exchange(left.dots_an_inch, {}) / 0.0254, 4, ByteOrder::little));
    std::vector<std::string_view> lost;
    if (!left.dots_an_inch.empty()) lost.emplace_back("resolution");
    if (!left.exif.empty()) lost.emplace_back("EXIF");
    if (!left.xmp.empty()) lost.emplace_back("XMP");
    if (!left.iptc.empty()) lost.emplace_back("IPTC");
    return lost;
}

}  // namespace passlens
