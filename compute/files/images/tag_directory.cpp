#include "images/tag_directory.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace passlens {
namespace {

constexpr uint16_t short_type = 3, long_type = 4, fraction_type = 5, signed_fraction_type = 10;
constexpr size_t tiff_header_bytes = 8;
constexpr size_t max_tag_bytes = 16 << 20;  ///< Of one page, since damaged tags may all claim the whole file.
constexpr size_t max_maker_note_offset = 1 << 16;

/// Bytes a value, or 0 for an unknown type.
size_t value_size(uint16_t type) {
    constexpr std::array<size_t, 19> sizes{0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};
    return type < sizes.size() ? sizes[type] : 0;
}

/// From little-endian to this order, or back.
std::string reordered(std::string values, uint16_t type, ByteOrder order) {
    const size_t unit = type == fraction_type || type == signed_fraction_type ? 4 : value_size(type);
    for (size_t at = 0; order == ByteOrder::big && at < values.size(); at += unit)
        std::reverse(&values[at], &values[at] + unit);
    return values;
}

class TagReader {
public:
    explicit TagReader(std::string_view file)
        : file_(file),
          order_(byte_order_of(file)),
          word_(number(2, 2) == 43 ? 8 : 4),
          count_size_(word_ == 8 ? 8 : 2) {}

    TagDirectory page(int page) {
        uint64_t at = number(word_, word_);
        while (--page > 0 && at != 0) at = number(entry_at(at, number(at, count_size_)), word_);
        return directory(at, 0);
    }

private:
    uint64_t number(uint64_t at, size_t size) const { return number_at(file_, at, size, order_); }
    uint64_t entry_at(uint64_t start, uint64_t index) const { return start + count_size_ + index * (4 + 2 * word_); }

    TagDirectory directory(uint64_t start, int depth) {
        TagDirectory tags;
        const uint64_t entries = start == 0 ? 0 : std::min<uint64_t>(number(start, count_size_), UINT16_MAX);
        for (uint64_t index = 0; index < entries; ++index) {
            const uint64_t at = entry_at(start, index);
            const auto name = static_cast<uint16_t>(number(at, 2));
            Tag tag{static_cast<uint16_t>(number(at + 2, 2))};
            const uint64_t size = std::min<uint64_t>(number(at + 4, word_), UINT32_MAX) * value_size(tag.type);
            tag.offset = size > word_ ? number(at + 4 + word_, word_) : at + 4 + word_;
            if (size == 0 || tag.offset > file_.size() || size > file_.size() - tag.offset || tags.contains(name))
                continue;
            if (name != tag_layers) {  // These are large, and only their presence matters.
                if (size > spare_bytes_) continue;
                spare_bytes_ -= size;
                tag.values = reordered(std::string(file_.substr(tag.offset, size)), tag.type, order_);
            }
            if (name == tag_exif || name == tag_gps || name == tag_interoperability) {
                if (depth > 1) continue;
                tag.inside = {directory(number(tag.offset, value_size(tag.type)), depth + 1)};
                if (tag.inside[0].empty()) continue;
            }
            tags[name] = std::move(tag);
        }
        return tags;
    }

    std::string_view file_;
    ByteOrder order_;
    size_t word_, count_size_;
    size_t spare_bytes_ = max_tag_bytes;
};

/// Returns the directory's offset. Values that already lie at their old offset are not written again.
size_t append_directory(std::string& file, const TagDirectory& tags, ByteOrder order) {
    const auto append = [&](const std::string& bytes) {
        file.resize(file.size() + file.size() % 2);
        file += bytes;
        return file.size() - bytes.size();
    };
    std::string entries = number_bytes(tags.size(), 2, order);
    for (const auto& [name, stored] : tags) {
        const Tag tag = stored.inside.empty() ? stored : Tag::of_long(append_directory(file, stored.inside[0], order));
        std::string values = reordered(tag.values, tag.type, order);
        entries += number_bytes(name, 2, order) + number_bytes(tag.type, 2, order) +
                   number_bytes(values.size() / value_size(tag.type), 4, order);
        const bool is_in_place = tag.offset >= tiff_header_bytes && tag.offset < file.size() &&
                                 std::string_view(file).substr(tag.offset).starts_with(values);
        if (values.size() > 4) values = number_bytes(is_in_place ? tag.offset : append(values), 4, order);
        values.resize(4);
        entries += values;
    }
    return append(entries + number_bytes(0, 4, order));
}

}  // namespace

Tag Tag::of_short(uint16_t value) {
    return {short_type, number_bytes(value, 2, ByteOrder::little)};
}

Tag Tag::of_long(uint32_t value) {
    return {long_type, number_bytes(value, 4, ByteOrder::little)};
}

Tag Tag::of_fraction(double value) {
    const int64_t whole = value < 4e5 ? 10'000 : 1;
    const int64_t parts = std::llround(value * whole);
    const int64_t common = std::gcd(parts, whole);
    return {fraction_type, of_long(parts / common).values + of_long(whole / common).values};
}

double Tag::number() const {
    if (type != fraction_type) return static_cast<double>(number_at(values, 0, value_size(type), ByteOrder::little));
    const auto part = [&](size_t at) { return static_cast<double>(number_at(values, at, 4, ByteOrder::little)); };
    return part(4) == 0 ? 0 : part(0) / part(4);
}

ByteOrder byte_order_of(std::string_view file) {
    return file.starts_with("MM") ? ByteOrder::big : ByteOrder::little;
}

TagDirectory read_tags(std::string_view file, int page) {
    return file.starts_with("MM") || file.starts_with("II") ? TagReader(file).page(page) : TagDirectory();
}

void replace_tags(std::string& file, const TagDirectory& tags) {
    const ByteOrder order = byte_order_of(file);
    const size_t start = append_directory(file, tags, order);
    file.replace(4, 4, number_bytes(start, 4, order));
}

std::string exif_block(const TagDirectory& tags, ByteOrder order) {
    std::string block = (order == ByteOrder::big ? "MM" : "II") + number_bytes(42, 2, order) + "....";
    if (tags.contains(tag_exif))
        for (const auto& [name, tag] : tags.at(tag_exif).inside[0])
            if (name == tag_maker_note && tag.offset >= tiff_header_bytes && tag.offset < max_maker_note_offset) {
                block.resize(tag.offset);
                block += reordered(tag.values, tag.type, order);
            }
    replace_tags(block, tags);
    return block;
}

}  // namespace passlens
