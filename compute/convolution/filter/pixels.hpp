#pragma once

#include <opencv2/core.hpp>

#include "base/names.hpp"

// An image is a cv::Mat of CV_8U, CV_16U or CV_32F with any row step. Its channels are gray, gray and alpha, RGB or
// RGBA: red first, and alpha not premultiplied.
namespace passlens {

/// Kernels count samples in 32-bit integers.
constexpr int64_t max_samples = int64_t{1} << 30;
constexpr int max_image_side = 1 << 20;

enum class Channels { keep, gray, rgb, rgba };

template <>
struct Names<Channels> {
    static constexpr std::string_view what = "channel layout";
    static constexpr std::string_view words[] = {"keep", "gray", "rgb", "rgba"};
};

enum class Depth { keep, u8, u16, f32 };

template <>
struct Names<Depth> {
    static constexpr std::string_view what = "depth";
    static constexpr std::string_view words[] = {"keep", "u8", "u16", "f32"};
};

/// Whether filters work on the file's own values, or on amounts of light.
enum class Light { encoded, linear };

template <>
struct Names<Light> {
    static constexpr std::string_view what = "light";
    static constexpr std::string_view words[] = {"encoded", "linear"};
};

constexpr Depth depth_name(int opencv_depth) {
    return opencv_depth == CV_8U ? Depth::u8 : opencv_depth == CV_16U ? Depth::u16 : Depth::f32;
}

/// An image without its pixels.
struct Shape {
    int width = 0;
    int height = 0;
    int channels = 1;
    int depth = CV_8U;

    static Shape of(const cv::Mat& image) { return {image.cols, image.rows, image.channels(), image.depth()}; }
    int type() const { return CV_MAKETYPE(depth, channels); }
    int row_samples() const { return width * channels; }
    size_t row_bytes() const { return static_cast<size_t>(width) * CV_ELEM_SIZE(type()); }
    size_t bytes() const { return row_bytes() * height; }
    /// "600x400 RGB u8"
    std::string text() const;

    bool operator==(const Shape&) const = default;
};

void validate_image_size(int64_t width, int64_t height, int channels);

/// Shrunk in proportion, if it must be, to fit `bounds`.
cv::Size fitted_size(cv::Size size, cv::Size bounds);
/// From 16 samples a pixel, so that its cost does not grow with the image.
cv::Mat thumbnail_of(const cv::Mat& image, cv::Size bounds);

/// "gray", "red", "green", "blue" or "alpha".
std::string_view channel_name(int channel, int channels);

/// The value of white at an OpenCV depth: 255, 65535 or 1.
double full_scale(int depth);

/// Shares the pixels where nothing changes.
cv::Mat converted(const cv::Mat& image, Channels channels, Depth depth);

/// From sRGB values to floats in linear light, and back. Alpha stays, and values below 0 mirror those above.
cv::Mat to_linear_light(const cv::Mat& image);
cv::Mat from_linear_light(const cv::Mat& image, Depth depth);

/// The image at the model's depth and channels.
cv::Mat converted_like(const cv::Mat& model, const cv::Mat& image);

std::vector<double> samples_at(const cv::Mat& image, cv::Point pixel);

/// Bit for bit, so that NaN is the same as itself.
bool identical(const cv::Mat& one, const cv::Mat& other);

}  // namespace passlens
