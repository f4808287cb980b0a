#pragma once

#include "recording/rule.hpp"

namespace passlens {

/// Of how memory may be accessed.
enum class MemoryRule : uint8_t {
    // The number is the alignment.
    misaligned,
    aligned_by_luck,
    // The index, the extent, and the dimension, counted from 1.
    past_row,
    past_member,
    past_lanes,

    constant_written,
    read_only_written,
    write_only_read,
    // The site is that of the access which counts on there being no other.
    restrict_aliased,
    constant_aliased,
    cached_written,
    image_written,

    out_of_scope,
    foreign_private,
    foreign_local
};

}  // namespace passlens
