#include "reference/sums.hpp"

#include <span>

#include <opencv2/imgproc.hpp>

namespace passlens {
namespace {

/// From here up, filter2D's transform is quicker than a sum for each tap.
constexpr size_t min_transform_taps = 600;
/// A transform spreads the rounding error of the brightest sample, or one NaN, over its whole block.
constexpr double max_transform_sample = 1e6;
constexpr double transform_error = 1e-13;

bool suits_transform(const cv::Mat& image, const Pass& pass) {
    return pass.mask.weights.size() >= min_transform_taps &&
           (image.depth() < CV_32F ||
            cv::checkRange(image, true, nullptr, -max_transform_sample, max_transform_sample));
}

/// Every window of these rows, as doubles.
cv::Mat padded_band(const cv::Mat& image, const Pass& pass, cv::Range rows) {
    const int border = opencv_border(pass.border);
    cv::Mat tall = cv::Mat::zeros(rows.size() + pass.mask.height - 1, image.cols, image.type());
    for (int y = 0; y < tall.rows; ++y)
        if (const int source = cv::borderInterpolate(rows.start + y - pass.anchor.y, image.rows, border); source >= 0)
            image.row(source).copyTo(tall.row(y));
    cv::Mat band;
    cv::copyMakeBorder(tall, band, 0, 0, pass.anchor.x, pass.mask.width - 1 - pass.anchor.x, border);
    band.convertTo(band, CV_64F);
    return band;
}

template <int Length>
[[gnu::always_inline]] inline void sum_run(const cv::Mat& band, const Mask& mask, int x, int y, double* sums) {
    double total[Length] = {};
    for (int j = 0; j < mask.height; ++j) {
        const double* window = band.ptr<double>(y + j) + x;
        for (int i = 0; i < mask.width; ++i, window += band.channels())
#pragma GCC unroll 32
            for (int k = 0; k < Length; ++k) total[k] += mask.at(i, j) * window[k];
    }
    std::copy_n(total, Length, sums + x);
}

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
[[gnu::target_clones("avx512f", "avx2", "default")]]
#endif
void sum_row(const cv::Mat& band, const Mask& mask, int y, std::span<double> sums) {
    constexpr int run_length = 32;
    int x = 0;
    for (; x + run_length <= std::ssize(sums); x += run_length) sum_run<run_length>(band, mask, x, y, sums.data());
    for (; x < std::ssize(sums); ++x) sum_run<1>(band, mask, x, y, sums.data());
}

/// Not filter2D, which skips zero weights (0 * NaN is NaN) and has no vector code for doubles.
cv::Mat sums_by_taps(const cv::Mat& band, const Mask& mask, cv::Size size, const Control& control) {
    cv::Mat sums(size, band.type());
    for (int y = 0; y < size.height && !control.stop.stop_requested(); ++y)
        sum_row(band, mask, y, std::span(sums.ptr<double>(y), size.width * band.channels()));
    return sums;
}

cv::Mat sums_by_transform(const cv::Mat& band, const Mask& mask, cv::Size size, bool whole) {
    cv::Mat padded_sums;
    cv::filter2D(band, padded_sums, CV_64F, cv::Mat(mask.weights).reshape(1, mask.height), {0, 0}, 0,
                 cv::BORDER_CONSTANT);
    cv::Mat sums = padded_sums(cv::Rect({}, size));
    // The transform's noise would tip an exact tie either way.
    for (int y = 0; whole && y < size.height; ++y)
        for (double& sum : std::span(sums.ptr<double>(y), size.width * sums.channels())) sum = std::nearbyint(sum);
    return sums;
}

}  // namespace

int opencv_border(Border border) {
    constexpr int codes[] = {cv::BORDER_REPLICATE, cv::BORDER_REFLECT,  cv::BORDER_REFLECT_101,
                             cv::BORDER_WRAP,      cv::BORDER_CONSTANT, cv::BORDER_CONSTANT};
    return codes[static_cast<size_t>(border)];
}

void for_window_sums(const cv::Mat& image, const Pass& pass, const Control& control, const SumsReceiver& receive) {
    const bool transform = suits_transform(image, pass);
    const bool whole = image.depth() < CV_32F && pass.mask.is_integer();
    const int band_rows = std::max(transform ? 96 : 8, pass.mask.height * 2);
    cv::parallel_for_(cv::Range(0, cv::divUp(image.rows, band_rows)), [&](const cv::Range& bands) {
        for (int index = bands.start; index < bands.end && !control.stop.stop_requested(); ++index) {
            const cv::Range rows(index * band_rows, std::min(image.rows, (index + 1) * band_rows));
            const cv::Mat band = padded_band(image, pass, rows);
            const cv::Size size(image.cols, rows.size());
            cv::Mat sums = transform ? sums_by_transform(band, pass.mask, size, whole)
                                     : sums_by_taps(band, pass.mask, size, control);
            receive(rows, sums);
        }
    });
    control.check();
}

cv::Mat window_sums(const cv::Mat& image, const Pass& pass, const Control& control) {
    cv::Mat all(image.size(), CV_64FC(image.channels()));
    for_window_sums(image, pass, control, [&](cv::Range rows, cv::Mat& sums) { sums.copyTo(all.rowRange(rows)); });
    return all;
}

cv::Mat window_at(const cv::Mat& image, const Pass& pass, cv::Point pixel) {
    return padded_band(image, pass, {pixel.y, pixel.y + 1}).colRange(pixel.x, pixel.x + pass.mask.width);
}

double window_sum_error(const cv::Mat& image, const Pass& pass) {
    return suits_transform(image, pass) ? transform_error : 0;
}

}  // namespace passlens
