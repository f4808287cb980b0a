#include "runs/buffer_picture.hpp"

#include <bit>
#include <cstring>

#include "filter/pixels.hpp"
#include "images/pictures.hpp"

namespace passlens {
namespace {

constexpr size_t most_channels = 4;
constexpr size_t short_list_values = 1024;
constexpr size_t short_list_width = 16;

size_t rows_for(size_t count, size_t in_a_row) {
    return (count + in_a_row - 1) / in_a_row;
}

/// The last row may lack some bytes, which are then `filler`.
Bytes rows_of(Bytes memory, const Layout& layout, uint8_t filler) {
    memory.resize(std::max(memory.size(), layout.bytes()), filler);
    return layout.without_padding(memory.data());
}

/// 255 for each pixel that has a byte for which `test` holds. It is given the byte's offset.
cv::Mat pixels_where(const Layout& layout, size_t bytes, const auto& test) {
    cv::Mat map = cv::Mat::zeros(static_cast<int>(layout.height), static_cast<int>(layout.width), CV_8U);
    const size_t pixel_bytes = layout.pixel_bytes();
    for (size_t y = 0; y < layout.height; ++y)
        for (size_t x = 0, at = y * layout.pitch; x < layout.width; ++x)
            for (const size_t end = at + pixel_bytes; at < end; ++at)
                if (at < bytes && test(at)) map.data[y * layout.width + x] = 255;
    return map;
}

}  // namespace

Layout fitted_shape(Layout wanted, size_t bytes) {
    if (wanted.channels > most_channels) wanted.width *= std::exchange(wanted.channels, 1);
    const size_t widest = std::min<size_t>(rows_for(bytes, wanted.pixel_bytes()), max_image_side);
    const size_t narrowest = std::min(rows_for(bytes, wanted.pixel_bytes() * max_image_side), widest);
    wanted.width = std::clamp(wanted.width, narrowest, widest);
    wanted.pitch = std::max(std::min(wanted.pitch, bytes), wanted.row_bytes());
    wanted.height = rows_for(bytes, wanted.pitch);
    return wanted;
}

Layout first_shape(const Layout& inferred, size_t bytes) {
    if (inferred.is_picture) return fitted_shape(inferred, bytes);
    const size_t count = rows_for(bytes, inferred.pixel_bytes());
    const auto side = static_cast<size_t>(std::sqrt(static_cast<double>(count)));
    const size_t width = count > short_list_values ? std::bit_ceil(side)
                         : side * side == count    ? side
                                                   : short_list_width;
    return fitted_shape({inferred.type, inferred.channels, width, 1, 0, false}, bytes);
}

Layout corrected_shape(const Layout& shape, Layout edited, size_t bytes) {
    if (edited.pixel_bytes() != shape.pixel_bytes()) edited.width = shape.row_bytes() / edited.pixel_bytes();
    if (edited.pitch == shape.pitch && shape.pitch == shape.row_bytes()) edited.pitch = 0;
    edited.is_picture = true;
    return fitted_shape(edited, bytes);
}

bool is_short_list(const Layout& shape) {
    return !shape.is_picture && shape.width * shape.height <= short_list_values;
}

BufferPicture::BufferPicture(std::shared_ptr<const BufferState> bytes, const Layout& shape)
    : state(std::move(bytes)), layout(shape) {
    Layout plain = layout.unpadded();
    plain.is_picture = false;  // So that the depth follows from the type alone.
    pixels = image_of_bytes(rows_of(state->data, layout, 0), plain, CV_8U);
    unwritten = pixels_where(layout, state->written.size(), [&](size_t at) { return state->written[at] == 0; });
}

std::vector<double> BufferPicture::values_at(cv::Point pixel) const {
    std::vector<double> values;
    if (!cv::Rect({}, pixels.size()).contains(pixel)) return values;
    const size_t size = size_of(layout.type);
    for (size_t at = pixel.y * layout.pitch + pixel.x * layout.pixel_bytes();
         values.size() < layout.channels && at + size <= state->data.size(); at += size)
        values.push_back(load_scalar(layout.type, &state->data[at]));
    return values;
}

std::string BufferPicture::text_at(cv::Point pixel) const {
    std::string text;
    const size_t size = size_of(layout.type);
    size_t at = pixel.y * layout.pitch + pixel.x * layout.pixel_bytes();
    for (const double value : values_at(pixel)) {
        if (!text.empty()) text += ' ';
        text += std::memchr(&state->written[at], 0, size) ? "–"
                : is_float(layout.type)                   ? fmt::format("{:.6g}", value)
                                                          : fmt::format("{:.0f}", value);
        at += size;
    }
    return text;
}

std::string BufferPicture::caption() const {
    const int missing = cv::countNonZero(unwritten);
    if (missing == 0) return "all written";
    if (std::ranges::count(state->written, 0) == std::ssize(state->written)) return "nothing written yet";
    return counted(missing, layout.is_picture ? "pixel" : "element") + " never written";
}

cv::Mat changed_pixels(const BufferPicture& one, const BufferPicture& other) {
    return pixels_where(one.layout, one.state->data.size(), [&](size_t at) {
        return one.state->data[at] != other.state->data[at] || one.state->written[at] != other.state->written[at];
    });
}

std::pair<double, double> display_range(const std::vector<cv::Mat>& pictures) {
    double least = 0;
    double most = 0;
    for (const cv::Mat& picture : pictures) {
        if (picture.depth() != CV_32F) return {0, 1};
        for (const float value : cv::Mat_<float>(picture.reshape(1)))
            if (std::isfinite(value)) {
                least = std::min<double>(least, value);
                most = std::max<double>(most, value);
            }
    }
    // Floats mostly run to 1 or to 255, and one scale for all commands lets the eye compare them.
    if (least >= 0 && most <= 1) return {0, 1};
    if (least >= 0 && most > 64 && most <= 255) return {0, 255};
    return {least, most};
}

}  // namespace passlens
