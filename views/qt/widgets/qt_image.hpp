#pragma once

#include <QImage>

#include <opencv2/core.hpp>

namespace passlens {

/// A copy at 8 bits.
QImage to_qimage(const cv::Mat& pixels);

/// A copy that keeps gray, 16 bits, and alpha if any pixel uses it.
cv::Mat from_qimage(const QImage& image);

}  // namespace passlens
