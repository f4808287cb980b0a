#include "analysis/unclipped.hpp"

#include <span>

#include "filter/bands.hpp"
#include "filter/pixels.hpp"
#include "reference/reference.hpp"

namespace passlens {
namespace {

/// Band by band, since doubles take many times the image's memory.
cv::Mat made_of_unclipped(const cv::Mat& before, const Pass& pass, const Control& control, int type,
                          const std::function<cv::Mat(const cv::Mat&)>& make) {
    cv::Mat made(before.size(), type);
    for (const Band& band : bands_of(before, pass))
        make(band.own_rows(unclipped_pass(band.cut_from(before), pass, control)))
            .convertTo(made.rowRange(band.rows), type);
    return made;
}

}  // namespace

cv::Mat unclipped_pass(const cv::Mat& before, const Pass& pass, const Control& control) {
    cv::Mat doubles;
    before.convertTo(doubles, CV_64F);
    cv::Mat values = unrounded_pass(before, pass, control);
    copy_unfiltered(doubles, pass, values);
    return values;
}

cv::Mat clips_of(const cv::Mat& unclipped, int depth) {
    const double margin = depth == CV_32F ? 1e-6 : 0.5;
    const double too_high = full_scale(depth) + margin;
    cv::Mat_<uint8_t> clips(unclipped.size(), 0);
    for (int y = 0; y < clips.rows; ++y)
        for (int x = 0; x < clips.cols; ++x)
            for (const double value : std::span(unclipped.ptr<double>(y, x), unclipped.channels()))
                clips(y, x) |= value < -margin ? clip_low : value < too_high ? 0 : clip_high;
    return clips;
}

cv::Mat clipped_pixels(const cv::Mat& before, const Pass& pass, const Control& control) {
    return made_of_unclipped(before, pass, control, CV_8U,
                             [&](const cv::Mat& values) { return clips_of(values, before.depth()); });
}

cv::Mat signed_values(const cv::Mat& before, const Pass& pass, const Control& control) {
    return made_of_unclipped(before, pass, control, CV_32FC(before.channels()),
                             [&](const cv::Mat& values) -> cv::Mat { return values - cv::Scalar::all(pass.bias); });
}

}  // namespace passlens
