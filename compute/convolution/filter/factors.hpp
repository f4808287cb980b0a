#pragma once

#include <optional>

#include <opencv2/core.hpp>

namespace passlens {

/// weights = columns * rows, with as few columns as can be found.
struct Factors {
    cv::Mat_<double> columns, rows;
    double spread = 0;  ///< As in Plan: the rounding that a plain sum would not have.

    int rank() const { return rows.rows; }
    /// What the weights would be if nothing cancelled.
    cv::Mat_<double> magnitudes() const { return cv::abs(columns) * cv::abs(rows); }
};

/// Whole factors of whole weights, which give them exactly.
std::optional<Factors> whole_factors(const cv::Mat_<double>& weights, int most_rank);

/// Factors that, applied in floats, stay within the error bound of a plain sum. With `may_spread`, within the bound
/// that filter/spread.hpp describes.
std::optional<Factors> float_factors(const cv::Mat_<double>& weights, int most_rank, bool may_spread);

}  // namespace passlens
