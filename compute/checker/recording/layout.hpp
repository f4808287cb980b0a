#pragma once

#include <array>
#include <optional>

#include "recording/scalar.hpp"

namespace passlens {

/// Rows of typed elements, each of some channels. It lets a finding name a pixel or an element in place of a byte.
struct Layout {
    Scalar type = Scalar::u8;
    size_t channels = 1, width = 1, height = 1;
    size_t pitch = 0;
    bool is_picture = true;  ///< False for a plain list of values.

    static Layout list_of(Scalar type, size_t count) { return {type, 1, count, 1, count * size_of(type), false}; }

    size_t pixel_bytes() const { return size_of(type) * channels; }
    size_t row_bytes() const { return pixel_bytes() * width; }
    size_t bytes() const { return pitch * height; }
    Layout unpadded() const { return {type, channels, width, height, row_bytes(), is_picture}; }

    Bytes without_padding(const uint8_t* memory) const {
        Bytes pixels;
        for (size_t row = 0; row < height; ++row)
            pixels.insert(pixels.end(), memory + row * pitch, memory + row * pitch + row_bytes());
        return pixels;
    }

    /// Empty in a row's padding.
    std::optional<std::array<size_t, 2>> pixel_at(size_t offset) const {
        if (offset % pitch >= row_bytes()) return std::nullopt;
        return std::array{offset % pitch / pixel_bytes(), offset / pitch};
    }

    void serialize(auto& archive) { archive(type, channels, width, height, pitch, is_picture); }
};

}  // namespace passlens
