#pragma once

#include <memory>

#include <opencv2/core.hpp>

#include "base/file_io.hpp"

// Video goes through OpenCV's videoio, which brings some 200 libraries and so is a module, loaded on first use.
// Frames are 8-bit RGB.
namespace passlens {

class VideoReader {
public:
    virtual ~VideoReader() = default;
    /// Empty at the end.
    virtual cv::Mat next() = 0;
    virtual void rewind() = 0;
    virtual double frames_a_second() const = 0;
    /// 0 if it is not known, as for a camera.
    virtual int frame_count() const = 0;
};

class VideoEncoder {
public:
    virtual ~VideoEncoder() = default;
    virtual void add(const cv::Mat& frame) = 0;
};

/// What the module offers. Each gives null if it cannot.
struct VideoModule {
    std::unique_ptr<VideoReader> (*open_file)(const std::string& path);
    std::unique_ptr<VideoReader> (*open_camera)(int index);
    std::unique_ptr<VideoEncoder> (*create)(const std::string& path, const char* codec, double frames_a_second,
                                            cv::Size size);
};

constexpr std::string_view camera_prefix = "camera:";

/// By its ending; or "camera:N".
bool is_video(const fs::path& path);
bool can_write_video(const fs::path& path);
std::unique_ptr<VideoReader> open_video(const std::string& source);

/// Writes a GIF or a video, by the name's ending. The file appears only when finish() is called.
class AnimationWriter {
public:
    AnimationWriter(fs::path path, double frames_a_second);
    ~AnimationWriter();

    /// Frames of any depth and channels, all of one size.
    void add(const cv::Mat& frame);
    void finish();

private:
    fs::path path_, draft_;
    double frames_a_second_;
    std::vector<cv::Mat> pages_;
    std::unique_ptr<VideoEncoder> encoder_;
    int encoded_frames_ = 0;
};

}  // namespace passlens
