#pragma once

#include "filter/stage.hpp"

namespace passlens {

/// Some rows of an image with the halo that a pass needs, to be filtered as a picture of their own. Work in doubles
/// takes many times the image's memory, so a large one goes band by band.
struct Band {
    cv::Range rows;    ///< In the image.
    cv::Range padded;  ///< It leaves the image only where that wraps.

    cv::Mat cut_from(const cv::Mat& image) const;
    /// Of a picture that was cut so, the rows that are right.
    cv::Mat own_rows(const cv::Mat& cut) const { return cut.rowRange(rows - padded.start); }
};

std::vector<Band> bands_of(const cv::Mat& image, const Pass& pass, size_t samples_each = 4 << 20);

}  // namespace passlens
