#include "filter/alpha.hpp"

#include <cmath>

#include "filter/pixels.hpp"

namespace passlens {
namespace {

template <typename Sample>
bool has_alpha_below_white(const cv::Mat& image) {
    const auto white = static_cast<Sample>(full_scale(image.depth()));
    const int channels = image.channels();
    for (int y = 0; y < image.rows; ++y) {
        const Sample* alpha = image.ptr<Sample>(y) + channels - 1;
        bool is_opaque = true;
        for (int x = 0; x < image.cols; ++x) is_opaque &= alpha[x * channels] >= white;
        if (!is_opaque) return true;
    }
    return false;
}

bool has_both_signs(const Mask& mask) {
    const auto [least, most] = std::ranges::minmax(mask.weights);
    return least < 0 && most > 0;
}

}  // namespace

bool has_transparency(const cv::Mat& image) {
    if (image.channels() % 2 == 1) return false;
    if (image.depth() == CV_8U) return has_alpha_below_white<uint8_t>(image);
    return image.depth() == CV_16U ? has_alpha_below_white<uint16_t>(image) : has_alpha_below_white<float>(image);
}

double weighing_gain(const Pass& pass) {
    // The mean counts twice more where the second term is not zero.
    return pass.weighs_colours() && (pass.pair || has_both_signs(pass.mask)) ? 3 : 1;
}

Weighing::Weighing(const Pass& pass) {
    Mask sizes = pass.mask;
    for (size_t tap = 0; double& weight : sizes.weights)
        weight = std::abs(weight) + (pass.pair ? std::abs(pass.pair->weights[tap++]) : 0);
    // Dividing by a power of two rounds nothing, so whole weights keep their ties where the picture is opaque.
    const double scale = sizes.sum() > 0 ? std::exp2(std::ilogb(sizes.sum()) + 1) : 1;
    const auto add = [&](const Mask& mask) {
        passes.push_back({mask, pass.anchor, scale, 0, pass.border, Alpha::filter});
    };
    add(sizes);
    if (pass.pair || has_both_signs(pass.mask)) add(pass.mask);
    if (pass.pair) add(*pass.pair);
    cover = sizes.sum() / scale;
    sums = {pass.mask.sum() / scale, pass.pair ? pass.pair->sum() / scale : 0};
    gain = scale / (pass.pair ? std::abs(pass.divisor) : pass.divisor);
}

}  // namespace passlens
