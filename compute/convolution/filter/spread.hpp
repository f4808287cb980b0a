#pragma once

#include "filter/chain.hpp"

// A transform, or factors that cancel, spread a sample's rounding beyond its own window; and leaving out zero weights
// hides a NaN. So strategies take such short cuts only on tame pictures, and sum again those floats that are too
// dark beside the picture's peak to have survived them.
namespace passlens {

/// From this many weights up, a sum may be off by `spread_error` times the picture's largest sample times the absolute
/// weights.
constexpr size_t min_spreading_taps = 64;
constexpr double spread_error = 24 * 0x1p-24;

/// The largest magnitude in a tame picture: one of integers, or of finite floats among which none dwarfs the rest.
std::optional<double> tame_peak(const cv::Mat& picture);

/// No sample of the frames up to this one is larger.
double peak_until(double first_peak, const Chain& chain, int frame);

/// The least float result of a pass that an error of this size leaves as accurate as a plain sum would be.
double least_trusted(const Pass& pass, double error);

/// Whether a picture with this peak is tame, and sure to stay finite up to this frame.
bool stays_tame(std::optional<double> peak, int depth, const Chain& chain, int frame);

}  // namespace passlens
