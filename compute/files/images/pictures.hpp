#pragma once

#include <opencv2/core.hpp>

#include "recording/layout.hpp"

// Between images and the typed rows of a buffer. Floats run from 0 to 1 and 16 bits to 65535, as in images;
// other integer types hold an image's values unscaled.
namespace passlens {

Scalar scalar_of_depth(int depth);

/// The image's samples as rows with no padding, at this type and number of channels.
Bytes bytes_of_image(const cv::Mat& image, Scalar type, size_t channels);

/// Rows with no padding, as an image. A picture of a type that images lack becomes `depth` if that holds its values.
/// Anything else becomes floats.
cv::Mat image_of_bytes(const Bytes& bytes, const Layout& layout, int depth);

/// The same at the input's depth and channels, where it has the input's size.
cv::Mat image_like(const cv::Mat& input, const Bytes& bytes, const Layout& layout);

}  // namespace passlens
