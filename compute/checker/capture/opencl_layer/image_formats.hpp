#pragma once

#include "opencl_layer/blocks.hpp"
#include "opencl_layer/driver.hpp"

namespace passlens::layer {

/// A pixel as the replay knows it.
struct PixelFormat {
    Scalar type = Scalar::u8;
    size_t channels = 1;
    bool normalized = false;
    std::vector<size_t> places;  ///< Of red, green, blue and alpha among its channels, if that is not their order.
};

/// Empty for a format that the replay lacks.
std::optional<PixelFormat> pixel_format_of(const cl_image_format& format);
/// The bytes of a pixel with one of clEnqueueFillImage's colours.
Bytes pixel_of(const PixelFormat& format, const void* colour);

}  // namespace passlens::layer
