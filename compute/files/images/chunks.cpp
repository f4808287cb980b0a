#include "images/chunks.hpp"

#include <zlib.h>

#include "images/byte_order.hpp"

namespace passlens {
namespace {

/// The chunk that `rest` starts with. Its `whole` is empty if there is none.
Chunk first_chunk(Container container, std::string_view rest) {
    const auto chunk = [&](size_t name_at, size_t name_size, size_t content_at, size_t size, size_t after) -> Chunk {
        if (content_at + size > rest.size()) return {};
        return {rest.substr(name_at, name_size), rest.substr(content_at, size),
                rest.substr(0, content_at + size + after)};
    };
    if (container == Container::png) return chunk(4, 4, 8, number_at(rest, 0, 4, ByteOrder::big), 4);
    if (container == Container::webp) {
        const size_t size = number_at(rest, 4, 4, ByteOrder::little);
        return chunk(0, 4, 8, size, size % 2);
    }
    const size_t marker = rest.find_first_not_of('\xFF');
    if (marker == 0 || marker == std::string_view::npos || rest[marker] == '\xDA') return {};
    const size_t size = number_at(rest, marker + 1, 2, ByteOrder::big);
    return size < 2 ? Chunk() : chunk(marker, 1, marker + 3, size - 2, 0);
}

}  // namespace

Container container_of(std::string_view file) {
    if (file.size() < 12) return Container::other;
    if (file.starts_with("\xFF\xD8")) return Container::jpeg;
    if (file.starts_with("\x89PNG")) return Container::png;
    if (file.starts_with("RIFF") && file.substr(8, 4) == "WEBP") return Container::webp;
    if (file.starts_with("II") || file.starts_with("MM")) return Container::tiff;
    return file.starts_with("BM") ? Container::bmp : Container::other;
}

std::vector<Chunk> chunks_of(std::string_view file) {
    const Container container = container_of(file);
    if (container > Container::webp) return {};
    file.remove_prefix(container == Container::jpeg ? 2 : container == Container::png ? 8 : 12);
    std::vector<Chunk> chunks;
    for (Chunk chunk; !(chunk = first_chunk(container, file)).whole.empty(); file.remove_prefix(chunk.whole.size()))
        chunks.push_back(chunk);
    return chunks;
}

std::string chunk_bytes(Container container, std::string_view name, std::string_view content) {
    const size_t size = content.size();
    std::string bytes(name);
    if (container == Container::jpeg)
        return '\xFF' + bytes.append(number_bytes(size + 2, 2, ByteOrder::big)).append(content);
    if (container == Container::webp)
        return bytes.append(number_bytes(size, 4, ByteOrder::little)).append(content).append(size % 2, '\0');
    bytes += content;
    const uLong check = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return number_bytes(size, 4, ByteOrder::big) + bytes + number_bytes(check, 4, ByteOrder::big);
}

}  // namespace passlens
