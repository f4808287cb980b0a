#include "filter/spread.hpp"

#include "filter/alpha.hpp"
#include "filter/pixels.hpp"

namespace passlens {

std::optional<double> tame_peak(const cv::Mat& picture) {
    constexpr double most_times_mean = 4096;
    if (picture.depth() != CV_32F) return full_scale(picture.depth());
    const double mean = cv::norm(picture, cv::NORM_L1) / static_cast<double>(picture.total() * picture.channels());
    const double peak = cv::norm(picture, cv::NORM_INF);
    return std::isfinite(mean) && peak <= most_times_mean * mean ? std::optional(peak) : std::nullopt;
}

double peak_until(double first_peak, const Chain& chain, int frame) {
    double peak = first_peak;
    for (const Chain::Span& span : chain.spans()) {
        const Pass& pass = span.pass;
        const double gain = weighing_gain(pass) *
                            (pass.mask.absolute_sum() + (pass.pair ? pass.pair->absolute_sum() : 0)) /
                            std::abs(pass.divisor);
        const int passes = std::clamp(frame - span.first, 0, span.last - span.first);
        peak = (peak + passes * std::abs(pass.bias)) * std::pow(std::max(gain, 1.0), passes);
    }
    return peak;
}

double least_trusted(const Pass& pass, double error) {
    // A plain sum may round once for each weight, but one of very many weights never comes near that.
    constexpr size_t most_roundings = 1024;
    return error / (static_cast<double>(std::min(pass.mask.weights.size(), most_roundings)) * 0x1p-24);
}

bool stays_tame(std::optional<double> first_peak, int depth, const Chain& chain, int frame) {
    constexpr double roomy = 1e30;
    return first_peak && (depth != CV_32F || peak_until(*first_peak, chain, frame) < roomy);
}

}  // namespace passlens
