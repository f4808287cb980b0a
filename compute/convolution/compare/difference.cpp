#include "compare/difference.hpp"

#include <cmath>
#include <cstring>

namespace passlens {
namespace {

template <typename Sample>
double sample_error(Sample one, Sample other) {
    if (one == other || (std::isnan(one) && std::isnan(other))) return 0;
    const double error = std::abs(static_cast<double>(one) - other);
    return std::isnan(error) ? std::numeric_limits<double>::infinity() : error;
}

template <typename Sample>
Difference difference_of(const cv::Mat& one, const cv::Mat& other) {
    Difference result;
    const int channels = one.channels();
    for (int y = 0; y < one.rows; ++y) {
        const auto* left = one.ptr<Sample>(y);
        const auto* right = other.ptr<Sample>(y);
        if (std::memcmp(left, right, one.cols * one.elemSize()) == 0) continue;
        for (int x = 0; x < one.cols; ++x) {
            double error = 0;
            for (int c = 0; c < channels; ++c) error = std::max(error, sample_error(*left++, *right++));
            if (error == 0) continue;
            if (result.pixels++ == 0) result.first = cv::Point(x, y);
            result.max_error = std::max(result.max_error, error);
        }
    }
    return result;
}

}  // namespace

Difference difference(const cv::Mat& one, const cv::Mat& other) {
    CV_Assert(one.size == other.size && one.type() == other.type());
    if (one.depth() == CV_8U) return difference_of<uint8_t>(one, other);
    if (one.depth() == CV_16U) return difference_of<uint16_t>(one, other);
    return difference_of<float>(one, other);
}

}  // namespace passlens
