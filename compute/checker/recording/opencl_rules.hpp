#pragma once

#include "recording/rule.hpp"

namespace passlens {

/// Of OpenCL C's images, samplers and built-in functions.
enum class OpenClRule : uint8_t {
    // resources/replay/opencl/common.h mirrors these.
    crossed_bounds,
    crossed_edges,
    mix_outside,
    over_24_bits,
    argument_too_large,
    bits_outside,
    wrong_space,
    private_atomic,
    wrong_failure_order,
    wrong_fence_flags,
    item_scope,
    no_such_source,
    wrong_cluster,
    empty_ballot,
    uneven_argument,
    misaligned_block,
    partial_block,
    zero_stride,
    // The machine finds these.
    wrong_read_type,
    wrong_write_type,
    repeat_unnormalised,
    whole_coordinates,
    filtered_integers,
    coordinate_not_finite,
    filtered_not_finite,
    unfenced_image_read,
    invalid_format,
    missing_print_argument,
    wrong_print_argument
};

}  // namespace passlens
