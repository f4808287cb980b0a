#pragma once

#include <optional>

#include "recording/signature.hpp"

// What the usual names of parameters and macros mean.
namespace passlens {

enum class Role {
    input,
    output,
    mask,
    width,
    height,
    size,
    count,
    channels,
    pitch,
    byte_pitch,
    element_pitch,
    radius,
    mask_side,
    mask_width,
    mask_height,
    tile_width,
    tile_height,
    group_side,
    passes,
    divisor,
    bias,
};

/// Of a pointer, image or texture: input, output or mask.
std::optional<Role> buffer_role(std::string_view name);

/// Of a number. A macro's name reads a little differently: R is a radius, and TILE_SIZE a group's side.
std::optional<Role> number_role(std::string_view name, bool is_macro = false);

}  // namespace passlens
