// Reads an image, filters it, and writes the result.
#include <iostream>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "stages.hpp"

cv::Mat filter(const cv::Mat& image, Shape shape);

static double full_scale(int depth) {
    return depth == CV_8U ? 255 : depth == CV_16U ? 65535 : 1;
}

static cv::Mat with_depth(cv::Mat image, int depth) {
    if (image.depth() == CV_32F && depth != CV_32F) cv::threshold(image, image, 1, 1, cv::THRESH_TRUNC);
    image.convertTo(image, depth, full_scale(depth) / full_scale(image.depth()));
    return image;
}

static cv::Mat with_channels(cv::Mat image, int channels) {
    const int have = image.channels();
    if (channels == 0 || channels == have) return image;
    const int code = channels == 1 ? cv::COLOR_BGR2GRAY
                     : have == 1   ? (channels == 3 ? cv::COLOR_GRAY2BGR : cv::COLOR_GRAY2BGRA)
                                   : (channels == 3 ? cv::COLOR_BGRA2BGR : cv::COLOR_BGR2BGRA);
    cv::cvtColor(image, image, code);
    return image;
}

// Between sRGB values and linear light. Alpha stays.
static void convert_light(cv::Mat& floats, bool to_linear) {
    for (int y = 0; y < floats.rows; ++y)
        for (int x = 0; x < floats.cols * floats.channels(); ++x) {
            if (floats.channels() == 4 && x % 4 == 3) continue;
            float& sample = floats.ptr<float>(y)[x];
            const float size = std::abs(sample);
            sample = std::copysign(
                to_linear ? (size <= 0.04045f ? size / 12.92f : std::pow((size + 0.055f) / 1.055f, 2.4f))
                          : (size <= 0.0031308f ? size * 12.92f : 1.055f * std::pow(size, 1 / 2.4f) - 0.055f),
                sample);
        }
}

static bool has_transparency(const cv::Mat& image) {
    if (image.channels() % 2 == 1) return false;
    cv::Mat alpha;
    cv::extractChannel(image, alpha, image.channels() - 1);
    return size_t(cv::countNonZero(alpha >= full_scale(image.depth()))) < image.total();
}

static cv::Mat filter_channels(const cv::Mat& image) {
    const float white = image.depth() == CV_32F ? 0 : float(full_scale(image.depth()));
    return filter(image, {image.cols, image.rows, image.channels(), white, has_transparency(image)});
}

// Filters the luminance as a gray picture, and adds its change to blue, green and red alike.
template <typename Sample>
static void filter_luminance(cv::Mat& image) {
    const bool has_alpha = image.channels() == 4;
    cv::Mat before(image.size(), CV_MAKETYPE(image.depth(), has_alpha ? 2 : 1));
    for (int y = 0; y < image.rows; ++y)
        for (int x = 0; x < image.cols; ++x) {
            Sample *colour = image.ptr<Sample>(y, x), *gray = before.ptr<Sample>(y, x);
            gray[0] = cv::saturate_cast<Sample>((2126.0 * colour[2] + 7152.0 * colour[1] + 722.0 * colour[0]) / 10000);
            if (has_alpha) gray[1] = colour[3];
        }
    const cv::Mat after = filter_channels(before);
    for (int y = 0; y < image.rows; ++y)
        for (int x = 0; x < image.cols; ++x) {
            Sample* colour = image.ptr<Sample>(y, x);
            const double change = double(*after.ptr<Sample>(y, x)) - *before.ptr<Sample>(y, x);
            for (int channel = 0; channel < 3; ++channel)
                colour[channel] = cv::saturate_cast<Sample>(colour[channel] + change);
            if (has_alpha) colour[3] = after.ptr<Sample>(y, x)[1];
        }
}

static void filter_file(const std::string& from, const std::string& to) {
    cv::Mat image = cv::imread(from, cv::IMREAD_UNCHANGED);
    if (image.empty()) throw std::runtime_error("cannot read " + from);
    if (image.depth() != CV_8U && image.depth() != CV_16U && image.depth() != CV_32F)
        throw std::runtime_error(from + " is not of 8 bits, 16 bits or floats");
    const int depth = wanted_depth < 0 ? image.depth() : wanted_depth;
    const int working_depth = in_linear_light ? CV_32F : depth;
    // Gray is mixed at the finer of the two depths.
    image = with_depth(with_channels(with_depth(image, std::max(image.depth(), working_depth)), wanted_channels),
                       working_depth);

    if (in_linear_light) convert_light(image, true);
    if (!luminance_only || image.channels() == 1)
        image = filter_channels(image);
    else if (working_depth == CV_32F)
        filter_luminance<float>(image);
    else
        working_depth == CV_8U ? filter_luminance<uchar>(image) : filter_luminance<ushort>(image);
    if (in_linear_light) convert_light(image, false);

    // OpenCV would write floats to a PNG unscaled, and to a TIFF with loss unless it is uncompressed.
    const bool holds_floats =
        to.ends_with(".tif") || to.ends_with(".tiff") || to.ends_with(".pfm") || to.ends_with(".exr");
    const bool holds_16_bits = holds_floats || to.ends_with(".png") || to.ends_with(".ppm") || to.ends_with(".pgm");
    image = with_depth(image, std::min(depth, holds_floats ? CV_32F : holds_16_bits ? CV_16U : CV_8U));
    if (!cv::imwrite(to, image, {cv::IMWRITE_TIFF_COMPRESSION, 1})) throw std::runtime_error("cannot write " + to);
}

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "Usage: filter IN OUT\n";
        return 2;
    }
    try {
        filter_file(argv[1], argv[2]);
    } catch (const std::exception& error) {
        std::cerr << "filter: " << error.what() << '\n';
        return 1;
    }
}
