// The filter with OpenCV's filter2D, or sepFilter2D for a separable mask. Both sum in doubles here.
#include <opencv2/imgproc.hpp>

#include "stages.hpp"

static cv::Mat table_of(const float* values, int rows, int columns) {
    return cv::Mat(rows, columns, CV_32F, const_cast<float*>(values));
}

// filter2D lacks the border WRAP, so every border is made first. `factors` are as in Stage.
static cv::Mat window_sums(const cv::Mat& image, const Pass& pass, const float* weights,
                           const float* factors = nullptr) {
    const int borders[] = {cv::BORDER_REPLICATE, cv::BORDER_REFLECT,  cv::BORDER_REFLECT_101,
                           cv::BORDER_WRAP,      cv::BORDER_CONSTANT, cv::BORDER_REPLICATE};
    cv::Mat padded, sums;
    cv::copyMakeBorder(image, padded, pass.anchor_y, pass.height - 1 - pass.anchor_y, pass.anchor_x,
                       pass.width - 1 - pass.anchor_x, borders[pass.border]);
    padded.convertTo(padded, CV_64F);
    if (factors)
        cv::sepFilter2D(padded, sums, CV_64F, table_of(factors, 1, pass.width),
                        table_of(factors + pass.width, pass.height, 1), {0, 0});
    else
        cv::filter2D(padded, sums, CV_64F, table_of(weights, pass.height, pass.width), {0, 0});
    return sums(cv::Rect({0, 0}, image.size()));
}

// The same totals as add_tap makes, from filter2D on the colours times their opacity.
template <int channels>
static cv::Mat run_weighted_pass(const cv::Mat& image, const Stage& stage, Shape shape) {
    using Pixel = cv::Vec<float, channels>;
    using Totals = cv::Vec<double, channels>;
    constexpr int last = channels - 1;
    const Pass& pass = stage.pass;
    const int taps = pass.width * pass.height;
    cv::Mat_<Pixel> result = image;
    result = result.clone();
    cv::Mat_<Totals> seen(image.size());
    std::transform(result.begin(), result.end(), seen.begin(), [&](const Pixel& pixel) {
        const double opacity = pixel[last] / std::max<double>(shape.white, 1);
        Totals colour = pixel;
        colour[last] = 1;
        return opacity > 0 ? colour * opacity : Totals();
    });
    Sums sums = {};
    std::vector<float> magnitudes(taps);
    for (int tap = 0; tap < stage.weight_count(); ++tap) {
        magnitudes[tap % taps] += std::abs(stage.weights[tap]);
        sums.all += std::abs(stage.weights[tap]);
        sums.weights[tap / taps] += stage.weights[tap];
    }
    const cv::Mat_<Totals> sizes = window_sums(seen, pass, magnitudes.data());
    std::vector<cv::Mat_<Totals>> masks;
    for (int mask = 0; mask < pass.masks; ++mask) masks.push_back(window_sums(seen, pass, stage.weights + mask * taps));
    for (int y = 0; y < shape.height; ++y)
        for (int x = 0; x < shape.width; ++x)
            for (int channel = 0; channel < last; ++channel) {
                sums.seen_colour = sizes(y, x)[channel];
                sums.seen = sizes(y, x)[last];
                for (int mask = 0; mask < pass.masks; ++mask) {
                    sums.colours[mask] = masks[mask](y, x)[channel];
                    sums.opacities[mask] = masks[mask](y, x)[last];
                }
                float& value = result(y, x)[channel];
                if (!is_kept(x, y, channel, result(y, x)[last], pass, shape))
                    value = saturated(finish(&sums, value, pass, shape), shape);
            }
    cv::Mat converted;
    result.convertTo(converted, image.depth());
    return converted;
}

static cv::Mat run_pass(const cv::Mat& image, const Stage& stage, Shape shape) {
    const Pass& pass = stage.pass;
    if (weighs_colours(pass, shape))
        return shape.channels == 2 ? run_weighted_pass<2>(image, stage, shape)
                                   : run_weighted_pass<4>(image, stage, shape);
    cv::Mat values = window_sums(image, pass, stage.weights, stage.method == SEPARABLE ? stage.factors : nullptr),
            before;
    if (pass.masks == 2)
        cv::magnitude(values, window_sums(image, pass, stage.weights + pass.width * pass.height), values);
    // For a large mask filter2D takes a transform, whose noise would tip ties. Whole sums are made whole again.
    const bool whole =
        shape.white > 0 && pass.masks == 1 &&
        std::all_of(stage.weights, stage.weights + stage.weight_count(), [](float w) { return w == std::rint(w); });
    image.convertTo(before, CV_64F);
    for (int y = 0; y < shape.height; ++y)
        for (int x = 0; x < shape.width; ++x)
            for (int channel = 0; channel < shape.channels; ++channel) {
                double& value = values.ptr<double>(y, x)[channel];
                value = (whole ? std::rint(value) : value) / pass.divisor + pass.bias;
                if (shape.white > 0) value = std::min<double>(value, shape.white);
                if (is_kept(x, y, channel, 1, pass, shape)) value = before.ptr<double>(y, x)[channel];
            }
    cv::Mat result;
    values.convertTo(result, image.depth());  // Rounds half to even, and saturates.
    return result;
}

cv::Mat filter(const cv::Mat& image, Shape shape) {
    cv::Mat frame = image;
    for (const Stage& stage : stages)
        for (int pass = 0; pass < stage.passes; ++pass) frame = run_pass(frame, stage, shape);
    return frame;
}
