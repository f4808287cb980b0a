#include "explain/overlay.hpp"

#include <opencv2/imgproc.hpp>

#include "filter/pixels.hpp"
#include "video/video.hpp"

namespace passlens {
namespace {

constexpr int saved_frames = 120;
constexpr double saved_frames_a_second = 12;
constexpr int tile_width = 480;
constexpr int caption_height = 28;

void write_caption(cv::Mat& frame, const std::string& text, int x, int baseline) {
    cv::putText(frame, text, {x + 6, baseline}, cv::FONT_HERSHEY_SIMPLEX, 0.5, cv::Scalar::all(235), 1, cv::LINE_AA);
}

}  // namespace

const MarkStyle* first_style(int marks) {
    const auto* style =
        std::ranges::find_if(mark_styles, [&](const MarkStyle& each) { return (marks & each.mark) != 0; });
    return style == std::end(mark_styles) ? nullptr : style;
}

cv::Mat overlay_of(const cv::Mat& marks, uint8_t shown) {
    if (marks.empty() || cv::countNonZero(marks & shown) == 0) return {};
    cv::Mat_<cv::Vec4b> colours(1, 256, cv::Vec4b());
    for (int bits = 0; bits < 256; ++bits)
        if (const MarkStyle* style = first_style(bits & shown)) colours(bits) = cv::Vec4b(style->colour.data());
    cv::Mat overlay;
    cv::merge(std::vector(4, marks), overlay);
    cv::LUT(overlay, colours, overlay);
    return overlay;
}

cv::Mat marked_picture(const cv::Mat& picture, const cv::Mat& marks) {
    cv::Mat_<cv::Vec3b> result = converted(picture, Channels::rgb, Depth::u8).clone();
    const cv::Mat overlay = marks.size() == picture.size() ? overlay_of(marks) : cv::Mat();
    for (size_t index = 0; index < overlay.total(); ++index) {
        const cv::Vec4b colour = overlay.ptr<cv::Vec4b>()[index];
        cv::Vec3b& pixel = result(static_cast<int>(index));
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] += (colour[channel] - pixel[channel]) * colour[3] / 255;
    }
    return result;
}

cv::Mat playback_frame(const Playback& playback) {
    const std::vector<int> buffers = playback.main_buffers();
    const cv::Size input = playback.story().input().size();
    const cv::Size tile(tile_width, std::clamp(tile_width * input.height / input.width, 16, 2 * tile_width));
    cv::Mat frame(tile.height + 2 * caption_height, (tile.width + 4) * static_cast<int>(buffers.size()), CV_8UC3,
                  cv::Scalar::all(28));
    for (int left = 0; const int buffer : buffers) {
        const cv::Mat picture = marked_picture(playback.picture(buffer), playback.flashes(buffer));
        cv::Mat area = frame({cv::Point(left + 2, caption_height), tile});
        cv::resize(picture, area, tile, 0, 0, picture.cols > tile.width ? cv::INTER_AREA : cv::INTER_NEAREST);
        const auto scaled = [&](cv::Point point) {
            return cv::Point(point.x * tile.width / picture.cols, point.y * tile.height / picture.rows);
        };
        for (const cv::Rect& group : playback.running_groups())
            cv::rectangle(area, scaled(group.tl()), scaled(group.br()), {255, 255, 255});
        write_caption(frame, playback.story().job().buffers[buffer].name + " (replay)", left, caption_height - 9);
        left += tile.width + 4;
    }
    write_caption(frame, playback.caption(), 0, frame.rows - 9);
    return frame;
}

void save_playback(const std::shared_ptr<const Story>& story, const fs::path& path) {
    AnimationWriter writer(path, saved_frames_a_second);
    Playback playback(story);
    const size_t frames = std::clamp<size_t>(playback.end(), 1, saved_frames);
    for (size_t frame = 0; frame <= frames; ++frame) {
        playback.seek(playback.end() * frame / frames);
        writer.add(playback_frame(playback));
    }
    writer.finish();
}

}  // namespace passlens
