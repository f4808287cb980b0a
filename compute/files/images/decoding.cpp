#include "images/decoding.hpp"

#include "base/text.hpp"
#include "filter/pixels.hpp"

namespace passlens {

void check_page(int page, int pages) {
    if (page < 1 || page > pages)
        throw InputError("it has {}, and no page {}. Pages count from 1.", counted(pages, "page"), page);
}

cv::Mat new_image(int64_t width, int64_t height, int channels, int depth) {
    if (width < 1 || height < 1 || channels < 1) throw DamagedImage("no pixels");
    if (channels > 4) throw InputError("it has {} channels, and the limit is 4", channels);
    validate_image_size(width, height, channels);
    return {cv::Size(static_cast<int>(width), static_cast<int>(height)), CV_MAKETYPE(depth, channels)};
}

void straighten_alpha(cv::Mat& pixels) {
    std::vector<cv::Mat> planes;
    cv::split(pixels, planes);
    const cv::Mat shows = planes.back() != 0;
    cv::Mat straight;
    for (size_t colour = 0; colour + 1 < planes.size(); ++colour) {
        cv::divide(planes[colour], planes.back(), straight, full_scale(pixels.depth()));
        straight.copyTo(planes[colour], shows);
    }
    cv::merge(planes, pixels);
}

}  // namespace passlens
