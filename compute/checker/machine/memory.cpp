#include "machine/memory.hpp"

#include <algorithm>
#include <cstring>

namespace passlens {
namespace {

/// Eight flags at a time, which a product adds up in its highest byte.
size_t count_set(const uint8_t* flags, size_t size) {
    size_t count = 0;
    for (uint64_t word = 0; size >= sizeof word; size -= sizeof word, flags += sizeof word) {
        std::memcpy(&word, flags, sizeof word);
        count += word * 0x0101010101010101 >> 56;
    }
    return count + std::count(flags, flags + size, 1);
}

}  // namespace

void Memory::reset(size_t bytes) {
    data.assign(bytes, 0);
    written.assign(bytes, 0);
    unwritten = bytes;
}

void Memory::excuse_padding(size_t offset, size_t size, const Bytes& padding) {
    for (size_t index = 0; index < size && !padding.empty() && unwritten > 0; ++index)
        if (padding[index % padding.size()] != 0) mark_written(offset + index, 1);
}

void Memory::fill(size_t offset, const uint8_t* from, size_t size) {
    std::memcpy(&data[offset], from, size);
    if (unwritten == 0) return;
    unwritten -= size - count_set(&written[offset], size);
    std::memset(&written[offset], 1, size);
}

void Memory::copy(size_t offset, const Memory& from, size_t from_offset, size_t size) {
    if (from.unwritten == 0 && &from != this) return fill(offset, &from.data[from_offset], size);
    unwritten = unwritten + count_set(&written[offset], size) - count_set(&from.written[from_offset], size);
    std::memmove(&data[offset], &from.data[from_offset], size);
    std::memmove(&written[offset], &from.written[from_offset], size);
}

}  // namespace passlens
