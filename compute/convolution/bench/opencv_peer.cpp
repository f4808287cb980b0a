#include "bench/opencv_peer.hpp"

#include <opencv2/imgproc.hpp>

#include "bench/measure.hpp"
#include "reference/reference.hpp"
#include "reference/sums.hpp"

namespace passlens {
namespace {

struct Call {
    std::string name;
    std::function<void(const cv::Mat& from, cv::Mat to, int border)> filter;
    int bands = 1;
};

std::vector<Call> calls_for(const Pass& pass) {
    const cv::Mat_<double> weights = cv::Mat(pass.mask.weights).reshape(1, pass.mask.height) / pass.divisor;
    const auto is_near = [&](const cv::Mat& other) {
        return cv::norm(other, weights, cv::NORM_L1) <= 1e-6 * cv::norm(weights, cv::NORM_L1);
    };
    cv::Point peak;
    cv::minMaxLoc(cv::abs(weights), nullptr, nullptr, nullptr, &peak);
    const cv::Mat_<double> column = weights.col(peak.x) / cv::norm(weights.col(peak.x), cv::NORM_L1);
    const cv::Mat_<double> row = weights.row(peak.y) / column(peak.y);

    std::vector<Call> calls;
    const bool is_separable = weights(peak) != 0 && is_near(column * row);
    if (!is_separable || weights.total() <= 49)
        calls.push_back(
            {"filter2D", [=, floats = cv::Mat_<float>(weights)](const cv::Mat& from, cv::Mat to, int border) {
                 cv::filter2D(from, to, -1, floats, pass.anchor, pass.bias, border);
             }});
    if (is_separable)
        calls.push_back({"sepFilter2D", [=, across = cv::Mat_<float>(row), down = cv::Mat_<float>(column)](
                                            const cv::Mat& from, cv::Mat to, int border) {
                             cv::sepFilter2D(from, to, -1, across, down, pass.anchor, pass.bias, border);
                         }});
    if (pass.bias == 0 && is_near(cv::Mat_<double>(weights.size(), 1.0 / static_cast<double>(weights.total()))))
        calls.push_back({"boxFilter", [=](const cv::Mat& from, cv::Mat to, int border) {
                             cv::blur(from, to, weights.size(), pass.anchor, border);
                         }});
    if (is_separable && pass.bias == 0 && peak == pass.anchor && weights.rows == weights.cols &&
        weights.rows == 2 * peak.y + 1 && peak.y > 0) {
        const double sigma = std::sqrt(0.5 / std::log(column(peak.y) / column(peak.y - 1)));
        if (const cv::Mat bell = cv::getGaussianKernel(weights.rows, std::isfinite(sigma) ? sigma : 1, CV_64F);
            is_near(bell * bell.t()))
            calls.push_back({"GaussianBlur", [=](const cv::Mat& from, cv::Mat to, int border) {
                                 cv::GaussianBlur(from, to, weights.size(), sigma, sigma, border);
                             }});
    }
    for (size_t index = 0, whole = calls.size(); index < whole; ++index)
        calls.push_back({calls[index].name, calls[index].filter, cv::getNumberOfCPUs()});
    return calls;
}

/// A part of a cv::Mat reads the pixels around it, so bands give the whole result. No filter wraps, so that takes a
/// copy.
void run_call(const Call& call, const Pass& pass, const cv::Mat& from, cv::Mat& to, cv::Mat& padded) {
    const bool wraps = pass.border == Border::wrap;
    const cv::Point reach = pass.reach();
    if (wraps) cv::copyMakeBorder(from, padded, reach.y, reach.y, reach.x, reach.x, cv::BORDER_WRAP);
    const cv::Mat source = wraps ? padded(cv::Rect(reach, from.size())) : from;
    const int border = wraps ? cv::BORDER_REPLICATE : opencv_border(pass.border);
    const int bands = std::min(call.bands, from.rows);
    if (bands == 1) call.filter(source, to, border);
    if (bands > 1)
        cv::parallel_for_(cv::Range(0, bands), [&](const cv::Range& range) {
            const cv::Range rows(from.rows * range.start / bands, from.rows * range.end / bands);
            call.filter(source.rowRange(rows), to.rowRange(rows), border);
        });
    copy_unfiltered(from, pass, to);
}

}  // namespace

PeerRun run_opencv(const cv::Mat& image, const Chain& chain, const Control& control) {
    PeerRun all{image};
    for (const Chain::Span& span : chain.spans()) {
        if (span.pass.pair) throw InputError("OpenCV has no one call for a pair of masks.");
        std::array<cv::Mat, 2> frames{image.clone(), image.clone()};
        cv::Mat padded;
        const auto run = [&](const Call& call, int passes) {
            for (int pass = 0; pass < passes; ++pass) {
                control.check();
                run_call(call, span.pass, pass == 0 ? all.picture : frames[(pass - 1) % 2], frames[pass % 2], padded);
            }
        };
        const std::vector<Call> calls = calls_for(span.pass);
        std::vector<double> times;
        for (const Call& call : calls) times.push_back(best_seconds([&] { run(call, 1); }, 0.04));
        const Call& best = calls[std::ranges::min_element(times) - times.begin()];
        const int passes = span.last - span.first;
        all.seconds += best_seconds([&] { run(best, passes); });
        all.picture = frames[(passes - 1) % 2];
        all.call = best.name;
    }
    return all;
}

}  // namespace passlens
