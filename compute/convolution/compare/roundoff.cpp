#include "compare/roundoff.hpp"

#include <cmath>
#include <utility>

#include "filter/pixels.hpp"
#include "reference/sums.hpp"

namespace passlens {
namespace {

/// Besides one a tap: the weights, the division, the bias, and conversions to and from normalised samples.
constexpr double other_roundings = 12;
/// Leaves room for a mask's factors, which may miss its weights by 32 roundings.
constexpr double least_allowed = 64 * unit_roundoff;
constexpr double margin_over_measured = 4;
constexpr int most_sites = 24;

/// The furthest that a float sum gets from the true one on its way.
double straying_of(const std::vector<double>& terms, double scale, bool backwards) {
    float sum = 0;
    double exact = 0;
    double magnitude = 0;
    double furthest = 0;
    for (size_t index = 0; index < terms.size(); ++index) {
        const auto term = static_cast<float>(terms[backwards ? terms.size() - 1 - index : index] * scale);
        sum += term;
        exact += term;
        magnitude += std::abs(term);
        furthest = std::max(furthest, std::abs(sum - exact));
    }
    return std::isfinite(furthest) && magnitude > 0 ? furthest / magnitude : 0;
}

double straying_at(const cv::Mat& window, const Mask& mask, double divisor, double white) {
    double furthest = 0;
    std::vector<double> terms(mask.weights.size());
    for (int channel = 0; channel < window.channels(); ++channel) {
        for (int y = 0; y < mask.height; ++y)
            for (int x = 0; x < mask.width; ++x)
                terms[y * mask.width + x] = mask.at(x, y) * window.ptr<double>(y, x)[channel];
        // Programs divide before or after summing, and work in levels or from 0 to 1.
        for (bool backwards = false; const double scale : {1.0, 1 / divisor, 1 / white, 1 / (divisor * white)})
            furthest = std::max(furthest, straying_of(terms, scale, std::exchange(backwards, !backwards)));
    }
    return furthest;
}

}  // namespace

double worst_roundoff(const Pass& pass) {
    return (static_cast<double>(pass.mask.weights.size()) + other_roundings) * unit_roundoff;
}

double measured_roundoff(const cv::Mat& image, const Pass& pass, std::span<const cv::Point> sites) {
    if (sites.empty() || worst_roundoff(pass) <= least_allowed) return 0;
    const bool is_float = image.depth() == CV_32F;
    const double white = full_scale(is_float ? CV_8U : image.depth());
    std::vector<double> found;
    for (const cv::Point site : sites) {
        const cv::Mat window = window_at(image, pass, site);
        found.push_back(std::max(straying_at(window, pass.mask, pass.divisor, white),
                                 pass.pair ? straying_at(window, *pass.pair, pass.divisor, white) : 0));
    }
    std::ranges::sort(found);
    return is_float ? found.back() : found[found.size() / 2];
}

double allowed_roundoff(const Pass& pass, double measured) {
    return std::min(worst_roundoff(pass), least_allowed + margin_over_measured * measured);
}

std::vector<cv::Point> scattered_sites(const cv::Mat& marks) {
    std::vector<cv::Point> sites;
    cv::RNG random(1);
    int seen = 0;
    for (int y = 0; y < marks.rows; ++y)
        for (int x = 0; x < marks.cols; ++x) {
            if (marks.at<uint8_t>(y, x) == 0) continue;
            if (++seen <= most_sites)
                sites.emplace_back(x, y);
            else if (const int place = random.uniform(0, seen); place < most_sites)
                sites[place] = {x, y};
        }
    return sites;
}

}  // namespace passlens
