#pragma once

#include <optional>

#include "base/control.hpp"
#include "system/file_io.hpp"
#include "system/pending_file.hpp"
#include "video/video_module.hpp"

namespace passlens {

constexpr std::string_view camera_prefix = "camera:";

/// By its ending; or "camera:N".
bool is_video(const fs::path& path);
bool can_write_video(const fs::path& path);
/// Throws InputError unless the name's ending is that of a GIF or of a video that can be written.
void check_animation_destination(const fs::path& path);
std::unique_ptr<VideoReader> open_video(const std::string& source);

/// Writes a GIF or a video, by the name's ending. The file appears only when finish() is called.
class AnimationWriter {
public:
    AnimationWriter(fs::path path, double frames_a_second);
    /// With the times and the sound of `source`, from which one frame is read before each add().
    AnimationWriter(fs::path path, VideoReader& source, bool replaces_source);

    /// Frames of any depth and channels, all of one size.
    void add(const cv::Mat& frame);
    /// Returns a sentence for each thing that the format could not hold.
    std::vector<std::string> finish();

private:
    void start(bool replaces_source);
    void add_page(const cv::Mat& frame);
    std::vector<std::string> finish_gif();

    fs::path path_;
    double frames_a_second_ = 0;
    VideoReader* source_ = nullptr;
    cv::Size size_;
    bool has_floats_ = false;
    std::vector<cv::Mat> pages_;
    std::vector<double> page_ends_;  ///< In seconds.
    std::optional<PendingFile> file_;
    std::unique_ptr<VideoEncoder> encoder_;
};

struct FilteredVideo {
    int frames = 0;
    std::vector<std::string> notes;
};

/// Writes every frame of a file as `filter` makes it. The control hears how many are done.
FilteredVideo filter_video(const std::string& input, const fs::path& output,
                           const std::function<cv::Mat(const cv::Mat&)>& filter, const Control& control);

}  // namespace passlens
