#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Whole numbers as files hold them.
namespace passlens {

enum class ByteOrder { little, big };

/// 0 if the bytes end too soon.
inline uint64_t number_at(std::string_view bytes, uint64_t at, size_t size, ByteOrder order) {
    if (at > bytes.size() || size > bytes.size() - at) return 0;
    uint64_t number = 0;
    for (size_t index = 0; index < size; ++index)
        number = number << 8 | static_cast<uint8_t>(bytes[at + (order == ByteOrder::big ? index : size - 1 - index)]);
    return number;
}

inline std::string number_bytes(uint64_t number, size_t size, ByteOrder order) {
    std::string bytes(size, '\0');
    for (size_t index = 0; index < size; ++index, number >>= 8)
        bytes[order == ByteOrder::big ? size - 1 - index : index] = static_cast<char>(number & 0xFF);
    return bytes;
}

}  // namespace passlens
