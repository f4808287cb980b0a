#include "reference/weighted.hpp"

#include "filter/pixels.hpp"

namespace passlens {

cv::Mat premultiplied(const cv::Mat& image) {
    cv::Mat values;
    image.convertTo(values, CV_64F);
    const int colours = image.channels() - 1;
    const double white = full_scale(image.depth());
    for (double *pixel = values.ptr<double>(), *end = pixel + values.total() * (colours + 1); pixel != end;
         pixel += colours + 1) {
        const double alpha = pixel[colours] = pixel[colours] > 0 ? pixel[colours] / white : 0;
        for (int channel = 0; channel < colours; ++channel) pixel[channel] = alpha > 0 ? pixel[channel] * alpha : 0;
    }
    return values;
}

cv::Mat weighted_values(const cv::Mat& image, const Pass& pass, const std::vector<cv::Mat>& results) {
    const Weighing weighing(pass);
    cv::Mat values;
    image.convertTo(values, CV_64F);
    const int colours = image.channels() - 1;
    for (size_t at = 0; at < values.total() * (colours + 1); at += colours + 1) {
        double* pixel = values.ptr<double>() + at;
        const auto result = [&](size_t index, int channel) { return results[index].ptr<double>()[at + channel]; };
        const double cover = result(0, colours);
        const bool is_seen = cover > least_cover * weighing.cover;
        for (int channel = 0; channel < colours && pixel[colours] > 0; ++channel) {
            const double mean = is_seen ? result(0, channel) / cover : pixel[channel];
            const auto sum = [&](size_t mask) {
                const bool varies = is_seen && results.size() > 1;
                const double rest = varies ? result(mask + 1, channel) - mean * result(mask + 1, colours) : 0;
                return mean * weighing.sums[mask] + (varies ? rest * weighing.cover / cover : 0);
            };
            pixel[channel] = (pass.pair ? std::hypot(sum(0), sum(1)) : sum(0)) * weighing.gain + pass.bias;
        }
    }
    return values;
}

}  // namespace passlens
