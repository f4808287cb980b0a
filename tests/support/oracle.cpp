#include "support/oracle.hpp"

#include "filter/mask_text.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

/// Walks back into the image one fold at a time.
std::optional<int> folded(int at, int length, Border border) {
    while (at < 0 || at >= length) {
        if (border == Border::zero || border == Border::keep) return std::nullopt;
        if (border == Border::replicate || length == 1)
            at = at < 0 ? 0 : length - 1;
        else if (border == Border::wrap)
            at += at < 0 ? length : -length;
        else if (border == Border::reflect)
            at = at < 0 ? -at - 1 : 2 * length - 1 - at;
        else
            at = at < 0 ? -at : 2 * length - 2 - at;
    }
    return at;
}

double oracle_sample(const cv::Mat& in, const Stage& stage, int x, int y, int channel) {
    const Mask& mask = stage.mask;
    const cv::Point anchor = stage.anchor.value_or(cv::Point(mask.width / 2, mask.height / 2));
    const double own = in.ptr<double>(y, x)[channel];
    if (stage.alpha != Alpha::filter && in.channels() % 2 == 0 && channel == in.channels() - 1) return own;
    double sum = 0;
    double second_sum = 0;
    double total_weight = 0;
    for (int j = 0; j < mask.height; ++j)
        for (int i = 0; i < mask.width; ++i) {
            const auto weight_in = [&](const Mask& of) {
                return stage.flip ? of.at(mask.width - 1 - i, mask.height - 1 - j) : of.at(i, j);
            };
            const double weight = weight_in(mask);
            const auto column = folded(x + i - anchor.x, in.cols, stage.border);
            const auto row = folded(y + j - anchor.y, in.rows, stage.border);
            if (column && row)
                sum += weight * in.ptr<double>(*row, *column)[channel];
            else if (stage.border == Border::keep)
                return own;
            if (column && row && stage.pair)
                second_sum += weight_in(*stage.pair) * in.ptr<double>(*row, *column)[channel];
            total_weight += weight;
        }
    const double divisor = stage.divisor.value_or(total_weight == 0 ? 1 : total_weight);
    return (stage.pair ? std::hypot(sum, second_sum) / std::abs(divisor) : sum / divisor) + stage.bias;
}

/// The window's colours are drawn towards the mean of what can be seen, and then filtered as any others.
double weighted_sample(const cv::Mat& in, const Stage& stage, int x, int y, int channel) {
    const int last = in.channels() - 1;
    const double own = in.ptr<double>(y, x)[channel];
    if (channel == last || in.ptr<double>(y, x)[last] <= 0) return own;
    const cv::Point anchor = stage.anchor.value_or(stage.mask.centre());
    cv::Mat_<double> colours(stage.mask.height, stage.mask.width, 0.0);
    cv::Mat_<double> alphas = colours.clone();
    for (int j = 0; j < colours.rows; ++j)
        for (int i = 0; i < colours.cols; ++i) {
            const auto column = folded(x + i - anchor.x, in.cols, stage.border);
            const auto row = folded(y + j - anchor.y, in.rows, stage.border);
            if (!(column && row) && stage.border == Border::keep) return own;
            alphas(j, i) = column && row ? in.ptr<double>(*row, *column)[last] : 0;
            colours(j, i) = alphas(j, i) > 0 ? in.ptr<double>(*row, *column)[channel] : 0;
        }
    cv::Mat sizes = cv::abs(cv::Mat(stage.mask.weights).reshape(1, colours.rows));
    if (stage.pair) sizes += cv::abs(cv::Mat(stage.pair->weights).reshape(1, colours.rows));
    if (stage.flip) cv::flip(sizes, sizes, -1);
    const double cover = sizes.dot(alphas);
    const double mean = cover > 0 ? sizes.dot(alphas.mul(colours)) / cover : own;
    const cv::Mat drawn = mean + alphas.mul(colours - mean) * (cover > 0 ? cv::sum(sizes)[0] / cover : 0);
    return oracle_sample(drawn, stage, anchor.x, anchor.y, 0);
}

}  // namespace

cv::Mat oracle(const cv::Mat& image, const Stage& stage, bool on_transparency) {
    const auto sample = on_transparency && stage.alpha == Alpha::weight ? weighted_sample : oracle_sample;
    cv::Mat frame = image.clone();
    for (int pass = 0; pass < stage.passes; ++pass) {
        cv::Mat in;
        frame.convertTo(in, CV_64F);
        cv::Mat out(in.size(), in.type());
        for (int y = 0; y < in.rows; ++y)
            for (int x = 0; x < in.cols; ++x)
                for (int channel = 0; channel < in.channels(); ++channel) {
                    const double value = sample(in, stage, x, y, channel);
                    out.ptr<double>(y, x)[channel] =
                        image.depth() == CV_32F ? value
                                                : std::clamp(std::nearbyint(value), 0.0, full_scale(image.depth()));
                }
        out.convertTo(frame, image.depth());
    }
    return frame;
}

RandomCase::RandomCase(uint64_t seed, int depth, bool exact, int max_side) {
    cv::RNG random(seed * 2654435761U + 1);
    const auto one_in = [&](int count) { return random.uniform(0, count) == 0; };
    const auto side = [&](int most) { return random.uniform(1, one_in(4) ? 5 : most + 1); };
    const cv::Rect region(1, 1, side(max_side), side(max_side / 2));
    image = noise(region.width + 3, region.height + 2, CV_MAKETYPE(depth, random.uniform(1, 5)), seed)(region);

    const int most = one_in(6) ? 19 : 7;
    stage.mask = {side(most), side(most), {}};
    for (int tap = 0; tap < stage.mask.width * stage.mask.height; ++tap)
        stage.mask.weights.push_back(exact ? random.uniform(-3, 9) : random.uniform(-0.3, 0.9));
    stage.divisor =
        one_in(3) ? std::nullopt : std::optional(std::ceil(stage.mask.absolute_sum() / 1.5) + random.uniform(1, 4));
    if (stage.divisor && one_in(8)) stage.divisor = -*stage.divisor;
    if (one_in(2)) stage.bias = exact ? random.uniform(-20, 130) : random.uniform(-0.1, 0.5) * full_scale(depth);
    if (one_in(2)) stage.anchor = {random.uniform(0, stage.mask.width), random.uniform(0, stage.mask.height)};
    stage.flip = one_in(3);
    stage.border = static_cast<Border>(random.uniform(0, 6));
    stage.alpha = one_in(2) ? Alpha::keep : Alpha::filter;
    stage.passes = random.uniform(1, 4);
}

std::string RandomCase::text() const {
    return fmt::format("{}, {}x{} mask {}, border {}, {} passes", Shape::of(image).text(), stage.mask.width,
                       stage.mask.height, mask_text(stage.mask).substr(0, 80), name_of(stage.border), stage.passes);
}

}  // namespace passlens
