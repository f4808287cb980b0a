#pragma once

#include "filter/chain.hpp"
#include "filter/strategy.hpp"

// Colours weighted by alpha. With weights w, alphas a and colours c in a window, and u = |w| (plus a pair's):
//
//   mean = sum(u a c) / sum(u a)          the colour of what can be seen
//   sum  = mean * sum(w) + sum(w a (c - mean)) * sum(u) / sum(u a)
//
// Where alpha is the same throughout, that is the plain sum(w c). For weights of one sign the second term is zero.
// Alpha stays, and so does a colour that cannot be seen.
namespace passlens {

/// Below this share of sum(u), nothing in a window counts as seen, and the pixel's own colour stands in for the mean.
constexpr double least_cover = 0x1p-36;

constexpr bool is_alpha_channel(int channel, int channels) {
    return channels % 2 == 0 && channel == channels - 1;
}

bool has_transparency(const cv::Mat& image);

/// One launch for all passes leaves no room for weighing.
constexpr bool can_weigh(Strategy strategy) {
    return strategy != Strategy::one_launch;
}

/// How many times the sum of its absolute weights a pass can amplify colours by, once they are weighted.
double weighing_gain(const Pass& pass);

/// A pass that weighs colours, as plain passes over the premultiplied picture, whose channels are a c and a.
struct Weighing {
    /// The one with u, and then one for each mask unless the second term is zero. Their divisor is a power of two.
    std::vector<Pass> passes;
    double cover = 0;              ///< sum(u), over that divisor.
    std::array<double, 2> sums{};  ///< sum(w) of each mask, likewise.
    double gain = 0;               ///< That divisor over the pass's own.

    explicit Weighing(const Pass& pass);
};

}  // namespace passlens
