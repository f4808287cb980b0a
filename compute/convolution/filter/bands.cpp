#include "filter/bands.hpp"

namespace passlens {

std::vector<Band::Piece> Band::pieces(int image_height) const {
    std::vector<Piece> all;
    for (int top = 0; top < padded.size(); top += all.back().rows.size()) {
        const int source = cv::borderInterpolate(padded.start + top, image_height, cv::BORDER_WRAP);
        all.push_back({{source, std::min(source + padded.size() - top, image_height)}, top});
    }
    return all;
}

cv::Mat Band::cut_from(const cv::Mat& image) const {
    if (padded.start >= 0 && padded.end <= image.rows) return image.rowRange(padded);
    cv::Mat cut(padded.size(), image.cols, image.type());
    for (const Piece& piece : pieces(image.rows))
        image.rowRange(piece.rows).copyTo(cut.rowRange(piece.top, piece.top + piece.rows.size()));
    return cut;
}

std::vector<Band> cut_rows(int image_height, int rows_each, int halo_above, int halo_below) {
    std::vector<Band> bands;
    for (int top = 0; top < image_height; top += rows_each) {
        const int end = std::min(top + rows_each, image_height);
        bands.push_back({{top, end}, {top - halo_above, end + halo_below}});
    }
    return bands;
}

std::vector<Band> bands_of(const cv::Mat& image, const Pass& pass, size_t samples_each) {
    const int halo = pass.reach().y;
    const int height = std::max(static_cast<int>(samples_each / image.cols / image.channels()), 8 * halo + 1);
    std::vector<Band> bands = cut_rows(image.rows, height, halo, halo);
    if (pass.border != Border::wrap || bands.size() == 1)
        for (Band& band : bands) band.padded &= cv::Range(0, image.rows);
    return bands;
}

std::vector<Band> bands_of_height(int image_height, const Pass& pass, int padded_height) {
    const int halo = pass.reach().y;
    const bool wraps = pass.border == Border::wrap;
    std::vector<Band> bands;
    for (int done = 0; padded_height > 2 * halo && done < image_height; done = bands.back().rows.end) {
        const int top = wraps ? done - halo : std::clamp(done - halo, 0, image_height - padded_height);
        const cv::Range padded(top, top + padded_height);
        const bool needs_halo_below = wraps || padded.end < image_height;
        bands.push_back({{done, std::min(padded.end - (needs_halo_below ? halo : 0), image_height)}, padded});
    }
    return bands;
}

cv::Rect part_around(const cv::Rect& wanted, cv::Point halo, bool wraps, cv::Size image) {
    const auto widened = [&](cv::Range own, int reach, int length) {
        const cv::Range padded(own.start - reach, own.end + reach);
        const cv::Range all(0, length);
        // The far side is there only if all of the axis is.
        return wraps && (padded & all) != padded ? all : padded & all;
    };
    const cv::Range columns = widened({wanted.x, wanted.br().x}, halo.x, image.width);
    const cv::Range rows = widened({wanted.y, wanted.br().y}, halo.y, image.height);
    return {columns.start, rows.start, columns.size(), rows.size()};
}

}  // namespace passlens
