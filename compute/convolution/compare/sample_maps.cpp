#include "compare/sample_maps.hpp"

#include <cfloat>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace passlens {

cv::Mat finite_samples(const cv::Mat& image) {
    return cv::Mat(cv::abs(image.reshape(1))) <= FLT_MAX;
}

cv::Mat finite_magnitudes(const cv::Mat& image) {
    cv::Mat magnitudes;
    cv::Mat(cv::abs(image.reshape(1))).convertTo(magnitudes, CV_32F);
    return magnitudes.setTo(0, ~finite_samples(magnitudes)).reshape(image.channels());
}

cv::Mat finite_errors(const cv::Mat& one, const cv::Mat& other) {
    cv::Mat errors;
    cv::absdiff(one.reshape(1), other.reshape(1), errors);
    errors.convertTo(errors, CV_32F);
    return errors.setTo(0, ~(finite_samples(one) & finite_samples(other)));
}

double magnitude_quantile(const cv::Mat& image, double share) {
    const cv::Mat_<float> magnitudes = finite_magnitudes(image).reshape(1, 1);
    std::vector<float> found;
    // A step of 1 in 12 meets every channel.
    for (int index = 0; index < magnitudes.cols; index += 1 + 12 * (magnitudes.cols >> 20))
        if (magnitudes(index) > 0) found.push_back(magnitudes(index));
    if (found.empty()) return 0;
    const auto place = found.begin() + std::lround(share * static_cast<double>(found.size() - 1));
    std::ranges::nth_element(found, place);
    return *place;
}

cv::Mat nearby_magnitudes(const cv::Mat& image, int radius) {
    cv::Mat largest;
    cv::dilate(finite_magnitudes(image), largest, cv::Mat(), {-1, -1}, radius);
    return largest.reshape(1);
}

double share_marked(const cv::Mat& marks) {
    return cv::countNonZero(marks) / static_cast<double>(marks.total());
}

cv::Mat any_channel(const cv::Mat& samples, int channels) {
    if (channels == 1) return samples;
    std::vector<cv::Mat> planes;
    cv::split(samples.reshape(channels), planes);
    for (int c = 1; c < channels; ++c) planes[0] |= planes[c];
    return planes[0];
}

}  // namespace passlens
