#include "analysis/mask_analysis.hpp"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "filter/mask_edits.hpp"

namespace passlens {
namespace {

constexpr int max_effective_side = 1025;
constexpr int response_side = 256;
/// Weights that were printed with seven digits still count as separable.
constexpr double negligible = 1e-6;
constexpr double worrying_growth = 4;

cv::Mat divided(const Pass& pass) {
    return cv::Mat(pass.mask.weights).reshape(1, pass.mask.height) / pass.divisor;
}

bool is_linear(const Chain& chain) {
    return std::ranges::none_of(chain.spans(), [](const Chain::Span& span) { return span.pass.pair.has_value(); });
}

cv::Mat spectrum_of(const Pass& pass, cv::Size size) {
    cv::Mat padded = cv::Mat::zeros(size, CV_64F);
    divided(pass).copyTo(padded(cv::Rect(0, 0, pass.mask.width, pass.mask.height)));
    cv::Mat spectrum;
    cv::dft(padded, spectrum, cv::DFT_COMPLEX_OUTPUT);
    return spectrum;
}

cv::Mat gain_of(const Pass& pass) {
    std::array<cv::Mat, 2> parts;
    cv::split(spectrum_of(pass, {response_side, response_side}), parts.data());
    cv::Mat gain;
    cv::magnitude(parts[0], parts[1], gain);
    return gain;
}

std::vector<double> scaled_to_smallest(const cv::Mat& factor, double& scale) {
    std::vector<double> values(factor.begin<double>(), factor.end<double>());
    const double peak = cv::norm(factor, cv::NORM_INF);
    double unit = peak;
    for (const double value : values)
        if (std::abs(value) > negligible * peak && std::abs(value) < std::abs(unit) * (1 + negligible)) unit = value;
    for (double& value : values) value = std::abs(value) > negligible * peak ? value / unit : 0;
    scale *= unit;
    return values;
}

}  // namespace

MaskFacts facts_of(const Pass& pass) {
    const cv::Mat weights = divided(pass);
    MaskFacts facts{.sum = sums_to_zero(pass.mask) ? 0 : cv::sum(weights)[0]};
    const double tolerance = negligible * cv::norm(weights, cv::NORM_INF);
    const auto test = [&](const Mask& other, std::string_view same, std::string_view negated) {
        if (other.width != pass.mask.width) return;
        const cv::Mat theirs = cv::Mat(other.weights).reshape(1, other.height) / pass.divisor;
        if (cv::norm(weights - theirs, cv::NORM_INF) <= tolerance)
            facts.symmetries.push_back(same);
        else if (cv::norm(weights + theirs, cv::NORM_INF) <= tolerance)
            facts.symmetries.push_back(negated);
    };
    test(pass.mask.mirrored(), "left-right", "left-right negated");
    test(pass.mask.flipped().mirrored(), "top-bottom", "top-bottom negated");
    test(pass.mask.transposed(), "diagonal", "diagonal negated");
    test(pass.mask.flipped(), "half turn", "half turn negated");

    const cv::SVD parts(weights);
    double scale = parts.w.at<double>(0);
    facts.rank = cv::countNonZero(parts.w > negligible * scale);
    if (facts.rank != 1) return facts;
    facts.row = scaled_to_smallest(parts.vt.row(0), scale);
    facts.column = scaled_to_smallest(parts.u.col(0).clone(), scale);
    for (double& value : facts.column) value = value * scale + 0.0;
    return facts;
}

std::vector<std::string> lines_about(const MaskFacts& facts) {
    std::vector<std::string> lines{
        fmt::format("Sum: {:.6g}", facts.sum),
        facts.symmetries.empty() ? "Symmetry: none" : fmt::format("Symmetry: {}", fmt::join(facts.symmetries, ", ")),
        fmt::format("Rank: {}{}", facts.rank, facts.rank == 1 ? ", so separable" : "")};
    if (facts.rank == 1)
        lines.insert(lines.end(), {fmt::format("Row: {:.4g}", fmt::join(facts.row, " ")),
                                   fmt::format("Column: {:.4g}", fmt::join(facts.column, " "))});
    return lines;
}

std::optional<EffectiveMask> effective_mask(const Chain& chain) {
    if (!is_linear(chain)) return std::nullopt;
    EffectiveMask effective{{1, 1}};
    for (const Chain::Span& span : chain.spans()) {
        effective.size += cv::Size(span.pass.mask.width - 1, span.pass.mask.height - 1) * (span.last - span.first);
        effective.anchor += span.pass.anchor * (span.last - span.first);
    }
    if (std::max(effective.size.width, effective.size.height) > max_effective_side) return effective;
    // Passes multiply as spectra, and squaring takes ten thousand of them in fourteen steps.
    const cv::Size padded(cv::getOptimalDFTSize(effective.size.width), cv::getOptimalDFTSize(effective.size.height));
    cv::Mat all(padded, CV_64FC2, cv::Scalar(1, 0));
    for (const Chain::Span& span : chain.spans()) {
        cv::Mat power = spectrum_of(span.pass, padded);
        for (int left = span.last - span.first; left > 0; left /= 2) {
            if (left % 2 == 1) cv::mulSpectrums(all, power, all, 0);
            cv::mulSpectrums(power, power, power, 0);
        }
    }
    cv::idft(all, all, cv::DFT_SCALE);
    cv::extractChannel(all(cv::Rect({}, effective.size)), effective.weights, 0);
    effective.weights.setTo(0, cv::abs(effective.weights) < 1e-13 * cv::norm(effective.weights, cv::NORM_INF));
    return effective;
}

cv::Mat frequency_response(const Chain& chain) {
    if (!is_linear(chain)) return {};
    cv::Mat all = cv::Mat::ones(response_side, response_side, CV_64F);
    for (const Chain::Span& span : chain.spans()) {
        cv::Mat gain;
        cv::pow(gain_of(span.pass), span.last - span.first, gain);
        all = cv::min(all.mul(cv::min(gain, 1e150)), 1e150);
    }
    return cv::repeat(all, 2, 2)(cv::Rect(response_side / 2, response_side / 2, response_side + 1, response_side + 1))
        .clone();
}

std::optional<std::string> blow_up_warning(const Chain& chain) {
    for (const Chain::Span& span : chain.spans()) {
        const int passes = span.last - span.first;
        if (passes < 2 || span.pass.pair) continue;
        double peak = 0;
        cv::Point at;
        cv::minMaxLoc(gain_of(span.pass), nullptr, &peak, nullptr, &at);
        if (std::pow(peak, passes) < worrying_growth) continue;
        const double cycles =
            std::hypot(std::min(at.x, response_side - at.x), std::min(at.y, response_side - at.y)) / response_side;
        return fmt::format(
            "Stage {} blows up: each pass multiplies {} by {:.3g}, and {} passes by {:.3g}.", span.stage + 1,
            cycles == 0 ? "the brightness" : fmt::format("a pattern that repeats every {:.2g} pixels", 1 / cycles),
            peak, passes, std::pow(peak, passes));
    }
    return std::nullopt;
}

}  // namespace passlens
