#include "images/pictures.hpp"

#include "filter/pixels.hpp"

namespace passlens {
namespace {

std::optional<int> depth_of(Scalar type) {
    for (const int depth : {CV_8U, CV_16U, CV_32F})
        if (scalar_of_depth(depth) == type) return depth;
    return std::nullopt;
}

Channels layout_with(size_t channels, const cv::Mat& image) {
    if (static_cast<int>(channels) == image.channels()) return Channels::keep;
    if (channels == 2 || channels > 4)
        throw InputError("An image of {} channels cannot become one of {}.", image.channels(), channels);
    return channels == 1 ? Channels::gray : channels == 3 ? Channels::rgb : Channels::rgba;
}

}  // namespace

Scalar scalar_of_depth(int depth) {
    return depth == CV_8U ? Scalar::u8 : depth == CV_16U ? Scalar::u16 : Scalar::f32;
}

Bytes bytes_of_image(const cv::Mat& image, Scalar type, size_t channels) {
    const auto same = depth_of(type);
    const int depth = same.value_or(is_float(type) ? CV_32F : image.depth() == CV_32F ? CV_8U : image.depth());
    cv::Mat samples = converted(image, layout_with(channels, image), depth_name(depth));
    if (!samples.isContinuous()) samples = samples.clone();
    const size_t count = samples.total() * channels;
    if (same) return {samples.data, samples.data + count * size_of(type)};
    Bytes bytes(count * size_of(type));
    for (size_t index = 0; index < count; ++index)
        store_scalar(type, load_scalar(scalar_of_depth(depth), samples.data + index * samples.elemSize1()),
                     &bytes[index * size_of(type)]);
    return bytes;
}

cv::Mat image_of_bytes(const Bytes& bytes, const Layout& layout, int depth) {
    const int channels = layout.channels > 4 ? 1 : static_cast<int>(layout.channels);
    const auto same = depth_of(layout.type);
    cv::Mat image(static_cast<int>(layout.height), static_cast<int>(layout.width * layout.channels) / channels,
                  CV_MAKETYPE(same.value_or(CV_32F), channels));
    if (same) {
        std::ranges::copy(bytes, image.data);
        return image;
    }
    for (size_t index = 0; index < image.total() * channels; ++index)
        image.ptr<float>()[index] = static_cast<float>(load_scalar(layout.type, &bytes[index * size_of(layout.type)]));
    const int whole_depth = depth == CV_32F ? CV_8U : depth;
    if (!is_float(layout.type) && layout.is_picture &&
        cv::checkRange(image, true, nullptr, 0, full_scale(whole_depth) + 1))
        image.convertTo(image, whole_depth);
    return image;
}

cv::Mat image_like(const cv::Mat& input, const Bytes& bytes, const Layout& layout) {
    cv::Mat image = image_of_bytes(bytes, layout, input.depth());
    // One channel three times as wide, or a flat list, is the same samples.
    if (image.total() * image.channels() == input.total() * input.channels() &&
        (image.rows == 1 || image.rows == input.rows))
        image = image.reshape(input.channels(), input.rows);
    if (image.size() != input.size()) return image;
    if (!is_float(layout.type) && image.depth() == CV_32F)
        image.convertTo(image, input.depth() == CV_32F ? CV_8U : input.depth());
    return converted_like(input, image);
}

}  // namespace passlens
