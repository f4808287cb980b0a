#pragma once

#include <QColor>
#include <QImage>

#include "compare/verdict.hpp"

namespace passlens {

void apply_theme(bool dark);
bool is_dark();

/// Orange above zero and blue below, which colour-blind viewers can tell apart. `share` runs from -1 to 1.
QColor weight_colour(double share);

/// One pixel for each of these doubles, in those colours.
QImage weights_picture(const cv::Mat& weights);

/// For text. A symbol always goes with it.
QColor verdict_colour(Agreement agreement);

}  // namespace passlens
