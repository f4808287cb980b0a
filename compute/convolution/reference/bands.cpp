#include "reference/bands.hpp"

namespace passlens {

cv::Mat Band::cut_from(const cv::Mat& image) const {
    if (padded.start >= 0 && padded.end <= image.rows) return image.rowRange(padded);
    cv::Mat cut(padded.size(), image.cols, image.type());
    for (int y = 0; y < cut.rows; ++y)
        image.row(cv::borderInterpolate(padded.start + y, image.rows, cv::BORDER_WRAP)).copyTo(cut.row(y));
    return cut;
}

std::vector<Band> bands_of(const cv::Mat& image, const Pass& pass, size_t samples_each) {
    const int halo = pass.reach().y;
    const int height = std::max(static_cast<int>(samples_each / image.cols / image.channels()), 8 * halo + 1);
    const cv::Range all(0, image.rows);
    if (height >= image.rows) return {{all, all}};
    std::vector<Band> bands;
    for (int top = 0; top < image.rows; top += height) {
        const cv::Range rows = cv::Range(top, top + height) & all;
        const cv::Range padded(rows.start - halo, rows.end + halo);
        bands.push_back({rows, pass.border == Border::wrap ? padded : padded & all});
    }
    return bands;
}

}  // namespace passlens
