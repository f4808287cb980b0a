#include "opencl_layer/image_formats.hpp"

namespace passlens::layer {

std::optional<PixelFormat> pixel_format_of(const cl_image_format& format) {
    const std::map<cl_channel_order, size_t> orders{{CL_R, 1}, {CL_RG, 2}, {CL_RGBA, 4}, {CL_BGRA, 4}, {CL_ARGB, 4}};
    const std::map<cl_channel_type, std::pair<Scalar, bool>> types{
        {CL_UNORM_INT8, {Scalar::u8, true}},       {CL_SNORM_INT8, {Scalar::i8, true}},
        {CL_UNORM_INT16, {Scalar::u16, true}},     {CL_SNORM_INT16, {Scalar::i16, true}},
        {CL_UNSIGNED_INT8, {Scalar::u8, false}},   {CL_SIGNED_INT8, {Scalar::i8, false}},
        {CL_UNSIGNED_INT16, {Scalar::u16, false}}, {CL_SIGNED_INT16, {Scalar::i16, false}},
        {CL_UNSIGNED_INT32, {Scalar::u32, false}}, {CL_SIGNED_INT32, {Scalar::i32, false}},
        {CL_HALF_FLOAT, {Scalar::f16, false}},     {CL_FLOAT, {Scalar::f32, false}}};
    const auto order = orders.find(format.image_channel_order);
    const auto type = types.find(format.image_channel_data_type);
    if (order == orders.end() || type == types.end()) return std::nullopt;
    PixelFormat pixel{type->second.first, order->second, type->second.second};
    if (order->first == CL_BGRA) pixel.places = {2, 1, 0, 3};
    if (order->first == CL_ARGB) pixel.places = {1, 2, 3, 0};
    return pixel;
}

Bytes pixel_of(const PixelFormat& format, const void* colour) {
    const Scalar given = format.normalized || is_float(format.type) ? Scalar::f32
                         : is_signed(format.type)                   ? Scalar::i32
                                                                    : Scalar::u32;
    Bytes pixel(format.channels * size_of(format.type));
    for (size_t channel = 0; channel < format.channels; ++channel) {
        const double value = load_scalar(given, static_cast<const uint8_t*>(colour) + channel * size_of(given));
        store_scalar(format.type, format.normalized ? value * largest_of(format.type) : value,
                     &pixel[(format.places.empty() ? channel : format.places[channel]) * size_of(format.type)]);
    }
    return pixel;
}

}  // namespace passlens::layer
