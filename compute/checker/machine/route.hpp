#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace passlens {

/// A set of the kernel's parameters from which a pointer may stem.
using Origins = uint64_t;

constexpr Origins any_origin = UINT64_MAX;
constexpr Origins no_parameter = Origins{1} << 63;

constexpr Origins origin_of(size_t parameter) {
    return parameter < 63 ? Origins{1} << parameter : any_origin;
}

/// How an access comes to its memory.
struct Route {
    enum Means : uint8_t { plain, cached, image, surface, asynchronous };

    Origins reads = 0, writes = 0;
    Means means = plain;
    bool moves_pointer = false;  ///< Whether what it loads or stores is a pointer.

    auto operator<=>(const Route&) const = default;
};

}  // namespace passlens
