#pragma once

#include "filter/stage.hpp"

// Cutting an image into parts that are filtered alone, each with the halo that its windows reach into.
namespace passlens {

/// Some rows of an image with their halo, to be filtered as a picture of their own.
struct Band {
    /// Rows that follow each other in the image and in the cut alike.
    struct Piece {
        cv::Range rows;  ///< In the image.
        int top = 0;     ///< In the cut.
    };

    cv::Range rows;    ///< In the image.
    cv::Range padded;  ///< With the halo.

    /// Where the padded rows come from, if the image wraps wherever they leave it.
    std::vector<Piece> pieces(int image_height) const;
    cv::Mat cut_from(const cv::Mat& image) const;
    /// Of a picture that was cut so, the rows that are right.
    cv::Range own_rows() const { return rows - padded.start; }
    cv::Mat own_rows(const cv::Mat& cut) const { return cut.rowRange(own_rows()); }
};

/// Bands of `rows_each` own rows, the last perhaps of fewer, whose halos may leave the image.
std::vector<Band> cut_rows(int image_height, int rows_each, int halo_above, int halo_below);

/// For work in doubles, which takes many times the image's memory. A halo leaves the image only where that wraps.
std::vector<Band> bands_of(const cv::Mat& image, const Pass& pass, size_t samples_each = 4 << 20);

/// The same for one buffer that all bands go through: each is `padded_height` high, which is at most the image's
/// height. There are none if the halo would fill it.
std::vector<Band> bands_of_height(int image_height, const Pass& pass, int padded_height);

/// The part of an image that gives `wanted` its right pixels when filtered alone, with no copy made.
cv::Rect part_around(const cv::Rect& wanted, cv::Point halo, bool wraps, cv::Size image);

}  // namespace passlens
