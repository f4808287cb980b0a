#pragma once

#include <string>

#include "base/names.hpp"
#include "recording/layout.hpp"

namespace passlens {

enum class ImageKind : uint8_t { plane, line, line_buffer, line_array, plane_array, volume };

template <>
struct Names<ImageKind> {
    static constexpr std::string_view what = "kind of image";
    static constexpr std::string_view words[] = {"plane", "line", "line-buffer", "line-array", "plane-array", "volume"};
};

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

/// What kernels may do with a buffer: CL_MEM_READ_WRITE and its kin.
enum class Permission : uint8_t { read_write, read_only, write_only };

template <>
struct Names<Permission> {
    static constexpr std::string_view what = "access";
    static constexpr std::string_view words[] = {"read-write", "read-only", "write-only"};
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
    bool is_untyped = false;  ///< A captured buffer, whose layout says only how many bytes it has.
    std::optional<PartOf> part_of;
    Permission permission = Permission::read_write;

    std::optional<ImageKind> image;
    size_t layers = 1;  ///< An image's rows are shared evenly among them.
    bool normalized = false;
    Sampler sampler;  ///< For a CUDA texture.

    void serialize(auto& archive) {
        archive(name, is_untyped, layout, contents, on_host, part_of, image, layers, normalized, sampler, permission);
    }
};

}  // namespace passlens
