#pragma once

#include <opencv2/core.hpp>

// Maps and statistics of an image's samples, which NaN, infinity and a few huge ones do not upset. A map of samples
// has one channel, and is as many times wider than its image as that has channels.
namespace passlens {

/// 255 at each sample that is a finite number.
cv::Mat finite_samples(const cv::Mat& image);

/// As floats in the image's shape, with 0 for a sample that is not finite.
cv::Mat finite_magnitudes(const cv::Mat& image);

/// A map of |one - other| as floats, with 0 where either is not finite.
cv::Mat finite_errors(const cv::Mat& one, const cv::Mat& other);

/// The magnitude that this share of the finite samples other than 0 lie below, or 0 if there are none.
double magnitude_quantile(const cv::Mat& image, double share);

/// A map of the largest finite magnitude in each sample's channel within this many pixels.
cv::Mat nearby_magnitudes(const cv::Mat& image, int radius);

/// The share of a map that is not 0.
double share_marked(const cv::Mat& marks);

/// Turns a map of samples into a map of the pixels that have any marked.
cv::Mat any_channel(const cv::Mat& samples, int channels);

}  // namespace passlens
