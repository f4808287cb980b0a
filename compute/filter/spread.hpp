#pragma once

#include "filter/chain.hpp"

// A transform, or factors that cancel, spread a sample's rounding beyond its own window; and leaving out zero weights
// hides a NaN. So strategies take such short cuts only on tame pictures, and only there does the error bound allow
// them.
namespace passlens {

/// From this many weights up, a sum may be off by `spread_error` times the picture's largest sample times the absolute
/// weights.
constexpr size_t min_spreading_taps = 64;
constexpr double spread_error = 24 * 0x1p-24;

/// The largest magnitude in a tame picture: one of integers, or of finite floats among which none dwarfs the rest.
std::optional<double> tame_peak(const cv::Mat& picture);

/// Whether a picture with this peak is tame, and sure to stay finite up to this frame.
bool stays_tame(std::optional<double> peak, int depth, const Chain& chain, int frame);

}  // namespace passlens
