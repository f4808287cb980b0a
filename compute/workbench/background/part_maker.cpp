#include "background/part_maker.hpp"

#include <opencv2/imgproc.hpp>

#include "background/frame_maker.hpp"

namespace passlens {

PartMaker::PartMaker() = default;
PartMaker::~PartMaker() = default;

void PartMaker::rest() {
    frames_.reset();
}

cv::Mat PartMaker::make(const Document& document, const std::string& device, const cv::Rect& part, double scale,
                        const Control& control) {
    // Out of its place while it works, so that the next call starts afresh after a failure.
    auto frames = frames_ ? std::move(frames_) : std::make_unique<FrameMaker>(nullptr, 0);
    cv::Mat pixels;
    try {
        frames->prepare({document, device, INT_MAX});
        pixels = frames->part(part, control);
    } catch (const Cancelled&) {
        frames_ = std::move(frames);
        throw;
    }
    frames_ = std::move(frames);
    const Document cut{document.project, std::make_shared<Picture>(document.picture->pixels(part))};
    const cv::Mat saved = cut.output(pixels).pixels;
    if (scale >= 1) return saved.clone();
    cv::Mat small;
    cv::resize(saved, small, {cvCeil(part.width * scale), cvCeil(part.height * scale)}, 0, 0, cv::INTER_AREA);
    return small;
}

}  // namespace passlens
