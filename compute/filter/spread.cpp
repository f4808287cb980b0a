#include "filter/spread.hpp"

#include "filter/pixels.hpp"

namespace passlens {

std::optional<double> tame_peak(const cv::Mat& picture) {
    constexpr double most_times_mean = 4096;
    if (picture.depth() != CV_32F) return full_scale(picture.depth());
    const double mean = cv::norm(picture, cv::NORM_L1) / static_cast<double>(picture.total() * picture.channels());
    const double peak = cv::norm(picture, cv::NORM_INF);
    return std::isfinite(mean) && peak <= most_times_mean * mean ? std::optional(peak) : std::nullopt;
}

bool stays_tame(std::optional<double> first_peak, int depth, const Chain& chain, int frame) {
    if (depth != CV_32F || !first_peak) return first_peak.has_value();
    double peak = *first_peak;
    constexpr double roomy = 1e30;
    for (const Chain::Span& span : chain.spans()) {
        const Pass& pass = span.pass;
        const double gain =
            (pass.mask.absolute_sum() + (pass.pair ? pass.pair->absolute_sum() : 0)) / std::abs(pass.divisor);
        const int passes = std::clamp(frame - span.first, 0, span.last - span.first);
        peak = (peak + passes * std::abs(pass.bias)) * std::pow(std::max(gain, 1.0), passes);
    }
    return peak < roomy;
}

}  // namespace passlens
