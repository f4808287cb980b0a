#pragma once

#include "filter/chain.hpp"

namespace passlens {

/// Of one pass's weights over their divisor.
struct MaskFacts {
    double sum = 0;
    std::vector<std::string_view> symmetries;
    int rank = 0;
    std::vector<double> column, row;  ///< At rank 1: the mask is their product.
};

MaskFacts facts_of(const Pass& pass);

/// All passes of all stages as one. It leaves out rounding, clipping, bias and borders.
struct EffectiveMask {
    cv::Size size;
    cv::Point anchor;
    cv::Mat weights;  ///< Doubles. Empty if the mask is too wide to work out.
};

/// These two are empty if a stage is a gradient's magnitude, which no mask can stand for.
std::optional<EffectiveMask> effective_mask(const Chain& chain);

/// The gain of all passes at each frequency, from -0.5 to 0.5 cycles a pixel each way, with 0 in the middle.
cv::Mat frequency_response(const Chain& chain);

/// A sentence if repeated passes make some pattern grow without bound.
std::optional<std::string> blow_up_warning(const Chain& chain);

/// Sum, symmetry, rank and factors, a line each.
std::vector<std::string> lines_about(const MaskFacts& facts);

}  // namespace passlens
