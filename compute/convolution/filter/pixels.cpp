#include "filter/pixels.hpp"

#include <cstring>

#include <opencv2/imgproc.hpp>

namespace passlens {
namespace {

cv::Mat with_channels(const cv::Mat& image, int channels) {
    const int present = image.channels();
    if (present == channels) return image;
    cv::Mat result;
    if (channels == 1 && present > 2) {
        cv::cvtColor(image, result, cv::COLOR_RGB2GRAY);
        return result;
    }
    result = cv::Mat(image.size(), CV_MAKETYPE(image.depth(), channels), cv::Scalar::all(full_scale(image.depth())));
    std::vector<int> from_to;
    for (int c = 0; c < std::min(channels, 3); ++c) from_to.insert(from_to.end(), {present > 2 ? c : 0, c});
    if (channels == 4 && present == 2) from_to.insert(from_to.end(), {1, 3});
    cv::mixChannels(&image, 1, &result, 1, from_to.data(), from_to.size() / 2);
    return result;
}

/// Converts a row at a time, so that no copy of the whole image is made on the way. `change` edits a row of floats.
template <typename Change>
cv::Mat through_floats(const cv::Mat& image, int depth, const Change& change) {
    cv::Mat result(image.size(), CV_MAKETYPE(depth, image.channels()));
    cv::parallel_for_(cv::Range(0, image.rows), [&](const cv::Range& rows) {
        cv::Mat floats;
        for (int y = rows.start; y < rows.end; ++y) {
            image.row(y).convertTo(floats, CV_32F, 1 / full_scale(image.depth()));
            change(floats);
            // OpenCV saturates through a 32-bit integer, which turns infinity and other huge floats into black.
            if (depth != CV_32F) {
                cv::patchNaNs(floats, 0);
                cv::threshold(floats, floats, 1, 1, cv::THRESH_TRUNC);
            }
            floats.convertTo(result.row(y), depth, full_scale(depth));
        }
    });
    return result;
}

template <typename Curve>
cv::Mat through_curve(const cv::Mat& image, int depth, const Curve& curve) {
    const int channels = image.channels();
    return through_floats(image, depth, [&](cv::Mat& row) {
        auto* samples = row.ptr<float>();
        for (int x = 0; x < row.cols * channels; ++x)
            if (channels % 2 == 1 || x % channels != channels - 1)
                samples[x] = std::copysign(curve(std::abs(samples[x])), samples[x]);
    });
}

int opencv_depth(Depth depth, const cv::Mat& image) {
    return std::array{image.depth(), CV_8U, CV_16U, CV_32F}[static_cast<size_t>(depth)];
}

cv::Mat with_depth(const cv::Mat& image, int depth) {
    if (image.depth() == depth) return image;
    if (image.depth() == CV_32F) return through_floats(image, depth, [](const cv::Mat& /*row*/) {});
    cv::Mat result;
    image.convertTo(result, depth, full_scale(depth) / full_scale(image.depth()));
    return result;
}

}  // namespace

std::string Shape::text() const {
    constexpr std::string_view layouts[] = {"gray", "gray and alpha", "RGB", "RGBA"};
    return fmt::format("{}x{} {} {}", width, height, layouts[channels - 1], name_of(depth_name(depth)));
}

void validate_image_size(int64_t width, int64_t height, int channels) {
    if (width > max_image_side || height > max_image_side || width * height * channels > max_samples)
        throw InputError("{}x{} with {} channels is over the limit of {} samples and {} pixels a side. Crop it.", width,
                         height, channels, fmt::group_digits(max_samples), fmt::group_digits(max_image_side));
}

std::string_view channel_name(int channel, int channels) {
    constexpr std::string_view colours[] = {"red", "green", "blue", "alpha"};
    return channels > 2 ? colours[channel] : channel == 0 ? "gray" : "alpha";
}

double full_scale(int depth) {
    return depth == CV_8U ? 255 : depth == CV_16U ? 65535 : 1;
}

cv::Mat converted(const cv::Mat& image, Channels channels, Depth depth) {
    const int count = std::array{image.channels(), 1, 3, 4}[static_cast<size_t>(channels)];
    const int target = opencv_depth(depth, image);
    validate_image_size(image.cols, image.rows, count);
    // Gray is mixed at the finer of the two depths.
    if (target > image.depth()) return with_channels(with_depth(image, target), count);
    return with_depth(with_channels(image, count), target);
}

cv::Mat to_linear_light(const cv::Mat& image) {
    return through_curve(image, CV_32F, [](float value) {
        return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    });
}

cv::Mat from_linear_light(const cv::Mat& image, Depth depth) {
    const auto encode = [](float value) {
        return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
    };
    return through_curve(image, opencv_depth(depth, image), encode);
}

cv::Mat converted_like(const cv::Mat& model, const cv::Mat& image) {
    cv::Mat result = with_depth(image, model.depth());
    if (model.channels() != 2 || image.channels() == 2) return with_channels(result, model.channels());
    std::array<cv::Mat, 2> planes{with_channels(result, 1)};
    cv::extractChannel(with_channels(result, 4), planes[1], 3);
    cv::merge(planes, result);
    return result;
}

std::vector<double> samples_at(const cv::Mat& image, cv::Point pixel) {
    std::vector<double> samples;
    image(cv::Rect(pixel, cv::Size(1, 1))).reshape(1).convertTo(samples, CV_64F);
    return samples;
}

bool identical(const cv::Mat& one, const cv::Mat& other) {
    const Shape shape = Shape::of(one);
    if (shape != Shape::of(other)) return false;
    for (int y = 0; y < shape.height; ++y)
        if (std::memcmp(one.ptr(y), other.ptr(y), shape.row_bytes()) != 0) return false;
    return true;
}

cv::Size fitted_size(cv::Size size, cv::Size bounds) {
    const double scale = std::min({1.0, 1.0 * bounds.width / size.width, 1.0 * bounds.height / size.height});
    return {std::max(1, cvRound(size.width * scale)), std::max(1, cvRound(size.height * scale))};
}

cv::Mat thumbnail_of(const cv::Mat& image, cv::Size bounds) {
    const cv::Size size = fitted_size(image.size(), bounds);
    cv::Mat small;
    cv::resize(image, small, size * 4, 0, 0, cv::INTER_NEAREST);
    cv::resize(small, small, size, 0, 0, cv::INTER_AREA);
    return small;
}

}  // namespace passlens
