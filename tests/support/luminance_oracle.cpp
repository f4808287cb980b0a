#include "support/luminance_oracle.hpp"

#include "support/oracle.hpp"

namespace passlens {
namespace {

std::vector<cv::Mat> planes_of(const cv::Mat& image) {
    cv::Mat doubles;
    image.convertTo(doubles, CV_64F);
    std::vector<cv::Mat> planes;
    cv::split(doubles, planes);
    return planes;
}

cv::Mat merged(const std::vector<cv::Mat>& planes, int depth) {
    cv::Mat image;
    cv::merge(planes, image);
    image.convertTo(image, depth);
    return image;
}

}  // namespace

cv::Mat luminance_oracle(const cv::Mat& image, const std::vector<Stage>& stages, bool on_transparency) {
    const auto filtered = [&](cv::Mat frame) {
        for (const Stage& stage : stages) frame = oracle(frame, stage, on_transparency);
        return frame;
    };
    if (image.channels() < 3) return filtered(image);
    std::vector<cv::Mat> planes = planes_of(image);
    std::vector<cv::Mat> gray{planes[0] * 2126 + planes[1] * 7152 + planes[2] * 722};
    gray[0].forEach<double>([](double& value, const int* /*at*/) { value /= 10000; });
    gray.insert(gray.end(), planes.begin() + 3, planes.end());
    const cv::Mat before = merged(gray, image.depth());
    const std::vector<cv::Mat> after = planes_of(filtered(before));
    for (int channel = 0; channel < 3; ++channel) planes[channel] += cv::Mat(after[0] - planes_of(before)[0]);
    if (image.channels() == 4) planes[3] = after[1];
    return merged(planes, image.depth());
}

}  // namespace passlens
