#pragma once

#include <string>

#include "recording/layout.hpp"

namespace passlens {

enum class ImageKind : uint8_t { plane, line, line_buffer, line_array, plane_array, volume };

/// Bits as OpenCL C's CLK_ constants have them.
struct Sampler {
    enum Address : uint32_t { none = 0, clamp_to_edge = 2, clamp = 4, repeat = 6, mirrored_repeat = 8 };
    static constexpr uint32_t normalized_bit = 1, address_bits = 14, nearest_bit = 0x10, linear_bit = 0x20;
    uint32_t bits = clamp_to_edge | nearest_bit;

    Address address() const { return static_cast<Address>(bits & address_bits); }
    bool is_linear() const { return (bits & linear_bit) != 0; }
    bool is_normalized() const { return (bits & normalized_bit) != 0; }
    void serialize(auto& archive) { archive(bits); }
};

/// Where a sub-buffer lies.
struct PartOf {
    int allocation = 0;
    size_t offset = 0;

    void serialize(auto& archive) { archive(allocation, offset); }
};

/// A buffer, a sub-buffer, an image object, or an array of the host's.
struct Allocation {
    std::string name;
    Layout layout;
    Bytes contents;  ///< All of its bytes at the start, or none if it is unwritten.
    bool on_host = false;
    std::optional<PartOf> part_of;

    std::optional<ImageKind> image;
    size_t layers = 1;  ///< An image's rows are shared evenly among them.
    bool normalized = false;
    Sampler sampler;  ///< For a CUDA texture.

    void serialize(auto& archive) {
        archive(name, layout, contents, on_host, part_of, image, layers, normalized, sampler);
    }
};

}  // namespace passlens
